#include <cstdlib>

#include "bench/analysis/rules/kokkos_facts.hpp"
#include "bench/analysis/suite/notes.hpp"
#include "bench/base/interrupt.hpp"
#include "bench/base/lists.hpp"
#include "bench/base/text.hpp"
#include "bench/cli/commands/commands.hpp"
#include "bench/cli/commands/counting.hpp"
#include "bench/cli/commands/gates.hpp"
#include "bench/cli/files/run_files.hpp"
#include "bench/cli/options/ranks.hpp"
#include "bench/measure/locks.hpp"
#include "bench/measure/this_build.hpp"
#include "bench/render/records.hpp"
#include "bench/results/results_file.hpp"

namespace study {
namespace {

std::string memory_text(MemoryAmounts bytes) {
  return fmt::format("{} of host memory{}", bytes_text(bytes.host),
                     bytes.gpu > 0 ? fmt::format(" and {} on the GPU", bytes_text(bytes.gpu)) : "");
}

// What --dry-run prints.
std::string describe_plan(const Plan& plan, MemoryAmounts available, Format format) {
  Document document;
  Table records = case_records("impl,variant,block,skipped,host_bytes,gpu_bytes", "");
  for (const auto& planned : plan) {
    const Case& of = planned.of;
    const MemoryAmounts needs = memory_needed(planned);
    Table table{{"impl", "variant", "blocks", "skipped because"}, "llll"};
    for (const auto& configuration : planned.configurations) {
      const Row& row = configuration.row;
      const Names line{name_of(row.impl), row.variant, block_text(row.block), row.reason};
      const bool continues = !table.rows.empty() && table.rows.back()[0] == line[0] &&
                             table.rows.back()[1] == line[1] && table.rows.back()[3] == line[3];
      if (continues) {
        table.rows.back()[2] += "," + line[2];
      } else {
        table.rows.push_back(line);
      }
      add_record(records, of, {line, {fixed(needs.host, 0), fixed(needs.gpu, 0)}}, format);
    }
    document.emplace_back(Heading{fmt::format("{}: needs {}", case_text(of), memory_text(needs))});
    document.emplace_back(table);
  }
  document.emplace_back(Lines{
      {fmt::format("{}; nothing was run. Free: {}.",
                   counted(std::ssize(records.rows), "configuration"), memory_text(available))}});
  return in_format(document, records, format);
}

std::optional<ResultsFile> file_to_resume(const std::string& path, bool exists) {
  if (destination_of(path).is_stream()) {
    notice("{} cannot be read back, so the run starts from the beginning", path);
    return std::nullopt;
  }
  if (exists) return ResultsFile{path, read_results(path)};
  // So that one job script serves the first start and every later one.
  notice("{} does not exist yet, so the run starts from the beginning", path);
  return std::nullopt;
}

ExitCode exit_code(const Results& results, Gates gates) {
  const auto statuses = mapped(results.rows, &Row::status);
  if (!results.complete && interrupting_signal() != 0) return ended_by(interrupting_signal());
  if (contains(statuses, Status::failed)) {
    notice("some rows failed; their reasons are in the results");
  } else if (!results.complete) {
    notice("the run ended early; --resume finishes it");
  } else if (results.rows.empty()) {
    return ExitCode::done;  // there are more ranks than cases
  } else if (!contains(statuses, Status::ok)) {
    notice("nothing could run: {}", why_nothing_ran(results));
  } else {
    // Each rank judges its own share, and the launcher joins their exit codes.
    gates.waived.push_back(Doubt::shard);
    return judge_overhead(gates, results);
  }
  return ExitCode::failed;
}

// Only the launcher of a clone can build another Kokkos, and a user must not take this one for it.
void require_chosen_kokkos() {
  const char* chosen = std::getenv("STUDY_KOKKOS");
  if (chosen == nullptr || *chosen == 0) return;
  if (version_numbers(chosen) != version_numbers(kokkos_build().version))
    throw BadInput(
        "STUDY_KOKKOS asks for Kokkos {}, but this program has {}; only ./study in a clone can "
        "build another",
        chosen, kokkos_build().version);
}

}  // namespace

ExitCode execute(const RunCommand& command) {
  return run_job(command, {command.selection, command.settings});
}

ExitCode run_job(const RunCommand& command, Job job) {
  require_chosen_kokkos();
  job.command = command.rerun;
  take_place(job.settings, launcher_rank(std::getenv));
  const Settings& settings = job.settings;
  if (const auto rows = rows_to_count()) {
    const PlannedJob planned = plan_job(job);
    count_plan(planned.plan, planned.platform, settings, *rows);
    return ExitCode::done;
  }
  if (settings.dry_run) {
    if (settings.resume) {
      const std::filesystem::path path = own_results_path(settings);
      std::error_code ignored;
      job.earlier = file_to_resume(path, std::filesystem::is_regular_file(path, ignored));
    }
    const PlannedJob planned = plan_job(job);
    print(describe_plan(planned.plan, planned.platform.free_memory(), command.format));
    return ExitCode::done;
  }

  RunFiles files(settings, command.inputs);
  // A file that was not there to be reserved, and is now, belongs to another run or shard.
  if (settings.resume)
    job.earlier = file_to_resume(files.results_file().name(), files.results_file().is_reserved());
  catch_interrupts();
  std::optional<RankAtWork> rank;
  Results results = supervise(job, [&](Results& so_far) {
    draw_conclusion(so_far);
    if (files.started()) return files.checkpoint(so_far);
    files.start(so_far, job.earlier.has_value());
    const OutputFile& file = files.results_file();
    if (settings.launched_ranks > 1 && !file.is_stream()) {
      rank.emplace(file.path().parent_path() /
                   fmt::format(".study-{}-{}.lock", so_far.context.plan,
                               settings.shard.index / settings.launched_ranks));
    }
  });
  if (!files.started()) return ended_by(interrupting_signal());
  if (!results.complete && interrupting_signal() != 0)
    notice("interrupted; --resume finishes the run");
  draw_conclusion(results);
  if (settings.counters && results.complete && interrupting_signal() == 0) {
    files.save_progress(results);
    add_counters(results, command.plan_words);
  }
  const bool saved = files.save(results);
  print_results(results, command.format, files.takes_standard_output());
  const ExitCode code = saved ? exit_code(results, command.gates) : ExitCode::failed;
  if (rank) rank->finish(code != ExitCode::done);
  return code;
}

}  // namespace study
