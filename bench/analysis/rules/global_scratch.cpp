#include <cmath>

#include "bench/analysis/rules/rules.hpp"

namespace study {

Found global_scratch(const Subject& subject) {
  const Index bytes = subject.shape.scratch_bytes;
  const Index room = subject.kokkos.most_shared_bytes - subject.launch().shared_bytes;
  if (bytes <= 0 || bytes > room || subject.is_near_its_floor()) return {};
  // The same instructions must still be issued.
  const double issue_busy = subject.kernel.counters.value_or(Counters{}).issue_busy;
  return Finding{.symptom = Symptom::global_scratch,
                 .figures = {{"team_bytes", bytes}, {"room_bytes", room}},
                 .gain = issue_busy > 0 ? reached_share_of_peak / issue_busy : INFINITY,
                 .bases = {SavingBasis::memory_floor}};
}

}  // namespace study
