// All of a run that touches a device or a variant.
#include "bench/measure/job.hpp"

#include <cstdlib>

#include "bench/base/error.hpp"
#include "bench/base/lists.hpp"
#include "bench/base/progress.hpp"
#include "bench/base/text.hpp"
#include "bench/measure/this_build.hpp"

namespace study {
namespace {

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
