#include "bench/base/text.hpp"
#include "bench/cli/commands/commands.hpp"
#include "bench/cli/files/saving.hpp"
#include "bench/cli/options/command_line.hpp"
#include "bench/measure/compile_timer.hpp"
#include "bench/render/records.hpp"
#include "bench/render/render.hpp"

namespace study {
namespace {

Selection selection_of(const std::string& flags) {
  try {
    return std::get<RunCommand>(parse_command_line(split(flags, " "))).selection;
  } catch (const BadInput&) {
    throw BadInput("experiments need study's own workloads, which this program does not hold");
  }
}

std::vector<Selection> runs_of(const Experiment* experiment, const Platform& platform,
                               const KokkosRuntime* kokkos) {
  const Names& parts =
      platform.backend == Backend::cuda ? experiment->gpu_parts : experiment->host_parts;
  if (parts.empty()) {
    throw Error(ExitCode::no_device, "{} is about {}, and {}", experiment->name,
                experiment->needs_gpu_for, platform.why_not(Impl::native));
  }
  std::vector<Selection> selections = mapped(parts, selection_of);
  if (!experiment->fits_tiles || kokkos == nullptr) return selections;
  for (Selection& selection : selections) {
    for (Block& block : selection.blocks) block = nearest_tile(block, kokkos->tile_limit());
  }
  return selections;
}

ExitCode measure_compiling(const ExperimentCommand& command) {
  const Settings& settings = command.settings;
  std::optional<OutputFile> out;
  if (!settings.out.empty()) out.emplace("--out", settings.out, command.inputs).prepare();
  int interruption = 0;
  Results results = time_compilations(settings, interruption);
  if (results.compilations.empty())
    throw Error(ended_by(interruption), "interrupted before a round was done");
  results.experiment = command.experiment->name;
  results.context.command = command.rerun;
  draw_conclusion(results);
  const std::filesystem::path usual = default_path(results.context.date, results.experiment);
  const std::string text = render_json(results);
  const bool is_saved =
      succeeds([&] { save_file(out ? *out : out.emplace("--out", usual), text); });
  if (!is_saved) rescue(text, usual, command.inputs);
  print_results(results, command.format, out && out->is_standard_output());
  if (interruption != 0) return ended_by(interruption);
  return is_saved ? ExitCode::done : ExitCode::failed;
}

}  // namespace

ExitCode execute(const ExperimentCommand& command) {
  if (command.experiment != nullptr && command.experiment->only_compiles)
    return measure_compiling(command);
  if (const Experiment* experiment = command.experiment)
    return run_job(command, {command.selection, command.settings, experiment->name,
                             std::bind_front(runs_of, experiment)});
  Table table{{"experiment", "question"}, "ll"};
  for (const Experiment& each : experiments()) table.rows.push_back({each.name, each.question});
  print(in_format({table}, table, command.format));
  return ExitCode::done;
}

}  // namespace study
