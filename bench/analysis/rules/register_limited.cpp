#include "bench/analysis/rules/rules.hpp"

namespace study {

Found register_limited(const Subject& subject) {
  // Its registers allow under a third of a multiprocessor's threads.
  constexpr Index shortage = 3;
  // A kernel with this much shared memory trades occupancy for reuse on purpose.
  constexpr Index tiled_shared_bytes = 16 << 10;
  // More warps only hide waits.
  const Counters counted = subject.kernel.counters.value_or(Counters{});
  if (may_be_bound_by_arithmetic(subject.kernel) || counted.issue_busy >= least_bounding_share)
    return {};
  const KernelLaunch& launch = subject.launch();
  const Index wanted = Index{launch.registers} * subject.gpu.resident_threads;
  if (wanted <= shortage * registers_per_multiprocessor || launch.occupancy <= 0 ||
      launch.shared_bytes >= tiled_shared_bytes || subject.is_near_a_limit())
    return {};
  return Finding{Symptom::register_limited};
}

}  // namespace study
