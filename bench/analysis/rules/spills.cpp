#include "bench/analysis/rules/rules.hpp"

namespace study {

bool has_spills(const KernelLaunch& launch) {
  // Kokkos's own reductions keep one value in local memory, outside any loop.
  constexpr Index harmless_bytes = 8;
  return launch.local_bytes > harmless_bytes;
}

Found spills(const Subject& subject) {
  if (!has_spills(subject.launch())) return {};
  return Finding{.symptom = Symptom::spills, .is_slight = subject.is_near_a_limit()};
}

}  // namespace study
