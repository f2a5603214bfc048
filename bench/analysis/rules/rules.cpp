#include "bench/analysis/rules/rules.hpp"

#include "bench/base/lists.hpp"
#include "bench/results/suite/rates.hpp"

namespace study {

FindingList diagnose(const Subject& subject) {
  FindingList all;
  for (const auto rule :
       {atomic_contention, narrow_reduction, global_scratch, idle_threads, strided_access,
        small_tile, slow_math, few_blocks, partial_warp, spills, register_limited}) {
    Found found = rule(subject);
    if (!found) continue;
    found->launch = subject.launch();
    found->remedy.policy = subject.kernel.policy.kind;
    all.push_back(std::move(*found));
  }
  return all;
}

FindingList diagnose(const Row& row, const Context& context) {
  if (!row.timed()) return {};
  FindingList all;
  const Kernel kernel = kernel_of(row);
  const Gpu gpu = gpu_of(context);
  const KokkosFacts& kokkos = facts_of(context.kokkos_version);
  const double limit_share = row.compute_bound ? 1 : ceiling_share(row, context).value_or(0);
  for (const KernelShape& shape : kernel.shapes) {
    for (const Finding& each : diagnose({kernel, shape, gpu, kokkos, limit_share})) {
      // Of a row's other kernels, only spills are worth a word.
      const bool counts = &shape == main_shape(kernel) || each.symptom == Symptom::spills;
      if (counts && !contains(mapped(all, &Finding::symptom), each.symptom)) all.push_back(each);
    }
  }
  for (const auto rule :
       {launch_bound_row, fits_in_cache_row, above_ceiling, debug_build, throttled, noisy}) {
    if (Found found = rule(row, context)) all.push_back(std::move(*found));
  }
  std::ranges::sort(all, {}, &Finding::symptom);
  return all;
}

FindingList diagnose(const Program& program) {
  FindingList all;
  for (const auto rule :
       {checked_build, launch_bound, fences, host_results, allocation_in_loop, copy_in_loop,
        pageable_copy, page_migration, host_work, mpi_wait, imbalance})
    append(all, rule(program));
  return all;
}

}  // namespace study
