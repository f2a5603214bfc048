// The causes that lie inside two kernels, from their shapes and their counters.
#pragma once

#include "bench/analysis/causes/causes.hpp"
#include "bench/analysis/rules/kokkos_facts.hpp"
#include "bench/base/text.hpp"

namespace study {

using MaybeCause = std::optional<FoundCause>;

template <class... Args>
FoundCause because(Cause cause, fmt::format_string<Args...> evidence, Args&&... args) {
  return {cause, fmt::format(evidence, std::forward<Args>(args)...)};
}

struct Gap {
  Kernel slow;
  Kernel fast;
  Gpu gpu;
  const KokkosFacts& kokkos;  // of the slower one
  // What only the code can tell.
  bool is_bound_by_arithmetic = false;
  bool has_default_tile = false;
  bool threads_do_the_same = false;  // each reads the same addresses in both

  // Whether so much time, or a slowdown by such a factor, would be at least half of it.
  bool is_half_explained_by_us(double microseconds) const {
    return microseconds > 0 && 2 * microseconds >= slow.total_us - fast.total_us;
  }
  bool is_half_explained_by_factor(double factor) const {
    return factor > 1 && factor * factor >= slow.total_us / fast.total_us;
  }
};

Causes causes_within_kernels(const Gap& gap);

}  // namespace study
