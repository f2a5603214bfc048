#include "common/parallel.hpp"

#include <algorithm>

#include "bench/base/heartbeat.hpp"
#include "bench/base/interrupt.hpp"

namespace study {

void for_each_chunk(Index count, Index cost, const std::function<void(Index, Index)>& body) {
  constexpr Index operations_per_chunk = 1 << 16;  // enough to pay for waking a thread
  const Index length = std::max<Index>(1, operations_per_chunk / std::max<Index>(1, cost));
  const Index chunks = ceil_div(count, length);
  // Shows that a long reference has not hung. A timed `host` row does not pay for the counting.
  const bool is_watched = heartbeat().in_problem;
  if (chunks <= 1) {
    body(0, count);
    if (is_watched) ++heartbeat().chunks;
    return;
  }
#pragma omp parallel for schedule(static)
  for (Index chunk = 0; chunk < chunks; ++chunk) {
    if (interrupting_signal() == 0) body(chunk * length, std::min(count, (chunk + 1) * length));
    if (is_watched) ++heartbeat().chunks;
  }
  throw_if_interrupted();
}

}  // namespace study
