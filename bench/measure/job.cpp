#include "bench/measure/job.hpp"

#include "bench/base/error.hpp"
#include "bench/base/lists.hpp"
#include "bench/plan/fingerprint.hpp"
#include "bench/plan/memory_needs.hpp"

namespace study {
namespace {

std::vector<Selection> select_run(Selection selection, const Platform& platform,
                                  const Settings& settings) {
  // With no GPU to compare against, the plain CPU loop is what Kokkos stands beside.
  if (platform.backend == Backend::host && contains(selection.impls, Impl::native))
    add_once(selection.impls, Impl::host);
  const auto runs = [&](Impl impl) {
    return contains(selection.impls, impl) && platform.why_not(impl).empty();
  };
  // What splits a gap's cost between the policy and the body, when there is a gap to explain.
  if (runs(Impl::native) && runs(Impl::kokkos) && selection.variants.empty() &&
      !settings.verify_only)
    add_once(selection.impls, Impl::control);
  return {selection};
}

}  // namespace

PlannedJob plan_job(const Job& job) {
  const Settings& settings = job.settings;
  if (job.experiment_runs && settings.shard.divides()) {
    throw BadInput(
        "an experiment compares across its cases, so it cannot be divided among GPUs; "
        "run it alone, or on each with --replicate");
  }
  Platform platform = open_platform(settings, job.selection.impls);
  // A dry run needs Kokkos only for the limits that shape an experiment.
  auto kokkos = settings.dry_run && !job.experiment_runs
                    ? nullptr
                    : start_kokkos(platform, settings.kokkos_flags);
  const auto selections = job.experiment_runs ? job.experiment_runs(platform, kokkos.get())
                                              : select_run(job.selection, platform, settings);
  const Plan whole = make_plan(selections, platform, platform.main().info(), settings.seed);
  // A case is the unit, since all that enters a ratio lies within one.
  Plan own;
  for (std::size_t i = 0; i < whole.size(); ++i) {
    if (settings.shard.holds(i)) own.push_back(whole[i]);
  }
  require_memory(own, platform.free_memory());
  return {std::move(platform), std::move(kokkos), std::move(own), fingerprint(whole, settings),
          whole.size()};
}

}  // namespace study
