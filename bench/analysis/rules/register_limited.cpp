#include "bench/analysis/rules/rules.hpp"

namespace study {

Found register_limited(const Subject& subject) {
  // Its registers allow under a third of a multiprocessor's threads.
  constexpr Index shortage = 3;
  // A kernel with this much shared memory trades occupancy for reuse on purpose.
  constexpr Index tiled_shared_bytes = 16 << 10;
  // With so much arithmetic to each access, that may be its limit. Only counters can tell.
  constexpr Index most_operations_an_access = 16;
  const Instructions code = subject.kernel.instructions.value_or(Instructions{});
  if (!subject.kernel.counters && code.f32 + code.f64 > most_operations_an_access * code.accesses)
    return {};
  const KernelLaunch& launch = subject.launch();
  const Index wanted = Index{launch.registers} * subject.gpu.resident_threads;
  if (wanted <= shortage * registers_per_multiprocessor || launch.occupancy <= 0 ||
      launch.shared_bytes >= tiled_shared_bytes || subject.is_near_a_limit())
    return {};
  return Finding{Symptom::register_limited};
}

}  // namespace study
