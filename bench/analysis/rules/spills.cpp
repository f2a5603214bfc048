#include <cmath>

#include "bench/analysis/rules/rules.hpp"

namespace study {

bool has_spills(const KernelLaunch& launch) {
  // Kokkos's own reductions keep one value in local memory, outside any loop.
  constexpr Index harmless_bytes = 8;
  return launch.local_bytes > harmless_bytes;
}

Found spills(const Subject& subject) {
  if (!has_spills(subject.launch())) return {};
  // A frame that is only written holds the arguments of a printf, and a small one that is read once
  // or twice holds something like a team's handle.
  const auto& code = subject.kernel.instructions;
  const Counters counted = subject.kernel.counters.value_or(Counters{});
  constexpr double least_traffic_share = 0.1;
  const bool is_hardly_read =
      code && code->local_loads <= (subject.launch().local_bytes <= 32 ? 2 : 0);
  const double traffic_share =
      counted.fetched_bytes > 0 ? counted.spilled_bytes / counted.fetched_bytes : NAN;
  Finding finding{.symptom = Symptom::spills,
                  .is_slight = subject.is_near_its_floor() || is_hardly_read ||
                               traffic_share < least_traffic_share};
  if (traffic_share > 0) {
    finding.gain = 1 + traffic_share;
    finding.bases = {SavingBasis::less_traffic};
  }
  return finding;
}

}  // namespace study
