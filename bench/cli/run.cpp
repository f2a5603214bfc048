#include "bench/cli/commands.hpp"

#include <algorithm>
#include <cstdlib>

#include "bench/analysis/gates/gate.hpp"
#include "bench/analysis/suite/nothing_ran.hpp"
#include "bench/base/interrupt.hpp"
#include "bench/base/lists.hpp"
#include "bench/base/progress.hpp"
#include "bench/base/text.hpp"
#include "bench/cli/counting.hpp"
#include "bench/cli/output.hpp"
#include "bench/cli/ranks.hpp"
#include "bench/cli/run_files.hpp"
#include "bench/experiments/experiment.hpp"
#include "bench/measure/job.hpp"
#include "bench/measure/locks.hpp"
#include "bench/results/results_file.hpp"

namespace study {
namespace {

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

std::vector<Selection> select_experiment(const Experiment& experiment, const Platform& platform,
                                         const KokkosRuntime* kokkos) {
  const auto& parts =
      platform.backend == Backend::cuda ? experiment.gpu_parts : experiment.host_parts;
  if (parts.empty()) {
    throw Error(ExitCode::no_device, "{} is about {}, and {}", experiment.name,
                experiment.needs_gpu_for, platform.why_not(Impl::native));
  }
  std::vector<Selection> selections;
  selections.reserve(parts.size());
  try {
    for (const auto& part : parts)
      selections.push_back(to_options(parse_command_line(split(part, " ")).values).selection);
  } catch (const BadInput&) {
    throw BadInput("experiments need study's own workloads, which this program does not hold");
  }
  if (!experiment.fits_tiles || kokkos == nullptr) return selections;
  for (Selection& selection : selections) {
    for (Block& block : selection.blocks) block = nearest_tile(block, kokkos->tile_limit());
  }
  return selections;
}

Job make_job(const Command& command) {
  auto [selection, settings] = to_options(command.values);
  settings.kokkos_flags = command.kokkos_flags;
  // Kokkos prints these and exits, which a child's parent would take for a crash.
  if (contains(command.kokkos_flags, "--kokkos-help") ||
      contains(command.kokkos_flags, "--kokkos-tools-help"))
    settings.profile = true;
  take_place(settings, launcher_rank(std::getenv));
  Job job{selection, settings};
  job.command = "study";
  if (command.action == Action::experiment) {
    const Experiment& experiment = find_experiment(command.operands.front());
    job.experiment = experiment.name;
    job.experiment_runs = std::bind_front(select_experiment, std::cref(experiment));
    job.command += " experiment " + experiment.name;
  }
  job.command += rerun_flags(command.values);
  for (const auto& flag : command.kokkos_flags) {
    // A tool's path and arguments may name the user; the context lists the tools.
    if (!flag.starts_with("--kokkos-tools")) job.command += " " + flag;
  }
  if (settings.resume && settings.out.empty())
    throw BadInput("--resume needs the file to go on with: add --out FILE");
  return job;
}

int exit_code(const Results& results, const Settings& settings) {
  const auto any = [&](Status status) {
    return std::any_of(results.rows.begin(), results.rows.end(),
                       [status](const Row& row) { return row.status == status; });
  };
  if (!results.complete && interrupting_signal() != 0) return 128 + interrupting_signal();
  if (any(Status::failed)) {
    notice("some rows failed; their reasons are in the results");
  } else if (!results.complete) {
    notice("the run ended early; --resume finishes it");
  } else if (results.rows.empty()) {
    return static_cast<int>(ExitCode::done);  // there are more ranks than cases
  } else if (!any(Status::ok)) {
    notice("nothing could run: {}", why_nothing_ran(results));
  } else {
    // Each rank judges its own share, and the launcher joins their exit codes.
    Waivers waived = settings.waived;
    waived.push_back(Doubt::shard);
    return settings.max_overhead_percent
               ? announce(overhead_gate({&results}, *settings.max_overhead_percent, waived))
               : static_cast<int>(ExitCode::done);
  }
  return static_cast<int>(ExitCode::failed);
}

}  // namespace

int run(const Command& command) {
  Job job = make_job(command);
  const Settings& settings = job.settings;
  if (const auto rows = rows_to_count()) {
    const PlannedJob planned = plan_job(job);
    count_plan(planned.plan, planned.platform, settings, *rows);
    return static_cast<int>(ExitCode::done);
  }
  if (settings.dry_run) {
    if (settings.resume) {
      const std::filesystem::path path = own_results_path(settings);
      std::error_code ignored;
      job.earlier = file_to_resume(path, std::filesystem::is_regular_file(path, ignored));
    }
    const PlannedJob planned = plan_job(job);
    print(describe_plan(planned.plan, planned.platform.free_memory(), settings.format));
    return static_cast<int>(ExitCode::done);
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
  if (!files.started()) return 128 + interrupting_signal();
  if (!results.complete && interrupting_signal() != 0)
    notice("interrupted; --resume finishes the run");
  draw_conclusion(results);
  if (settings.counters && results.complete && interrupting_signal() == 0) {
    files.save_progress(results);
    add_counters(results, command);
  }
  const bool saved = files.save(results);
  print_results(results, settings.format, files.takes_standard_output());
  const int code = saved ? exit_code(results, settings) : static_cast<int>(ExitCode::failed);
  if (rank) rank->finish(code != 0);
  return code;
}

}  // namespace study
