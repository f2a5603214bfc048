#include "bench/measure/job.hpp"

#include "bench/base/error.hpp"
#include "bench/base/lists.hpp"
#include "bench/base/text.hpp"
#include "bench/cli/command_line.hpp"
#include "bench/measure/kokkos_start.hpp"
#include "bench/plan/fingerprint.hpp"
#include "bench/plan/memory_needs.hpp"

namespace study {
namespace {

std::vector<Selection> select_run(Selection selection, const Platform& platform) {
  // With no GPU to compare against, the plain CPU loop is what Kokkos stands beside.
  if (platform.backend == Backend::host && contains(selection.impls, Impl::native))
    add_once(selection.impls, Impl::host);
  return {selection};
}

std::vector<Selection> select_experiment(const Experiment& experiment, const Platform& platform,
                                         const KokkosRuntime* kokkos) {
  const auto& parts =
      platform.backend == Backend::cuda ? experiment.gpu_parts : experiment.host_parts;
  if (parts.empty()) {
    throw Error(ExitCode::no_device,
                fmt::format("{} is about {}, and {}", experiment.name, experiment.needs_gpu_for,
                            platform.why_not(Impl::native)));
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

}  // namespace

PlannedJob plan_job(const Job& job) {
  const Settings& settings = job.settings;
  if (job.experiment != nullptr && settings.share.divides()) {
    throw BadInput(
        "an experiment compares across its cases, so it cannot be divided among GPUs; "
        "run it alone, or on each with --replicate");
  }
  Platform platform = open_platform(settings, job.selection.impls);
  // A dry run needs Kokkos only for the limits that shape an experiment.
  auto kokkos = settings.dry_run && job.experiment == nullptr
                    ? nullptr
                    : start_kokkos(platform, settings.kokkos_flags);
  const auto selections = job.experiment != nullptr
                              ? select_experiment(*job.experiment, platform, kokkos.get())
                              : select_run(job.selection, platform);
  const Plan whole = make_plan(selections, platform, platform.main().info(), settings.seed);
  // A case is the unit, since all that enters a ratio lies within one.
  Plan own;
  for (std::size_t i = 0; i < whole.size(); ++i) {
    if (settings.share.holds(i)) own.push_back(whole[i]);
  }
  require_memory(own, platform.free_memory());
  return {std::move(platform), std::move(kokkos), std::move(own), fingerprint(whole, settings),
          whole.size()};
}

}  // namespace study
