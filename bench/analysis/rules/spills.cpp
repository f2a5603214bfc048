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
  const bool is_rarely_used =
      counted.fetched_bytes > 0
          ? counted.spilled_bytes < least_traffic_share * counted.fetched_bytes
          : code && code->local_loads <= (subject.launch().local_bytes <= 32 ? 2 : 0);
  return Finding{.symptom = Symptom::spills,
                 .is_slight = subject.is_near_its_floor() || is_rarely_used};
}

}  // namespace study
