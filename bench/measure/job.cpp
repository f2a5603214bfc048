#include "bench/measure/job.hpp"

#include <cstdlib>

#include "bench/base/error.hpp"
#include "bench/base/lists.hpp"
#include "bench/base/progress.hpp"
#include "bench/base/text.hpp"
#include "bench/measure/this_build.hpp"
#include "bench/plan/memory_needs.hpp"
#include "bench/plan/plan.hpp"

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

Results lay_out_job(const Job& job, const PlannedJob& planned) {
  Results results{.experiment = job.experiment,
                  .context = describe_run(planned.platform, job.settings, job.command),
                  .rows = lay_out(planned.plan)};
  Context& context = results.context;
  context.tools = loaded_tools(job.settings.kokkos_flags);
  context.plan = planned.fingerprint;
  context.shard = job.settings.shard;
  add_declarations(results);
  for (const std::string& kernel : kernels_of(results)) {
    if (job.settings.keep_source) append(results.sources, sources_of(kernel));
  }
  if (job.earlier) adopt_finished(results, *job.earlier, job.settings.other_card);
  return results;
}

void announce(const Job& job, const PlannedJob& planned, const Results& results) {
  for (const Impl impl : job.selection.impls) {
    if (!planned.platform.why_not(impl).empty()) notice(planned.platform.why_not(impl));
  }
  if (job.settings.shard.count > 1) {
    notice("{} runs {} of {} on {}", shard_text(job.settings.shard), planned.plan.size(),
           counted(static_cast<Index>(planned.all_cases), "case"), planned.platform.main_name());
  }
  if (job.earlier) {
    const Index left = count_unfinished(results.rows);
    notice("resuming {}: {} of {} left", job.earlier->name, left,
           counted(std::ssize(results.rows), "row"));
  }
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

// All of a run that touches a device or a variant.
void work(const Job& job, Results& results, const OnRows& on_rows) {
  const PlannedJob planned = plan_job(job);
  if (results.context.plan.empty()) {
    results = lay_out_job(job, planned);
    on_rows({});
    announce(job, planned, results);
  } else if (results.context.plan != planned.fingerprint) {
    throw Error(ExitCode::failed, "an input file changed during the run");
  }
  measure_plan(planned.plan, planned.platform, job.settings, results, on_rows);
  trace_plan(planned.plan, planned.platform, job.settings, results, on_rows);
  // Only under --profile, whose file is saved by now. Kokkos aborts if shut down after a fault.
  if (!planned.platform.main().alive()) std::_Exit(static_cast<int>(ExitCode::failed));
}

}  // namespace study
