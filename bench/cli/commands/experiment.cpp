#include "bench/base/text.hpp"
#include "bench/cli/commands/commands.hpp"
#include "bench/cli/options/command_line.hpp"
#include "bench/render/records.hpp"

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

}  // namespace

ExitCode execute(const ExperimentCommand& command) {
  if (const Experiment* experiment = command.experiment)
    return run_job(command, {command.selection, command.settings, experiment->name,
                             std::bind_front(runs_of, experiment)});
  Table table{{"experiment", "question"}, "ll"};
  for (const Experiment& each : experiments()) table.rows.push_back({each.name, each.question});
  print(in_format({table}, table, command.format));
  return ExitCode::done;
}

}  // namespace study
