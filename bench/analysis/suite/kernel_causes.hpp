// The causes that lie inside two rows' kernels, from their shapes and their counters.
#pragma once

#include "bench/analysis/suite/causes.hpp"

namespace study {

struct Gap {
  const Row& slow;
  const Row& fast;
  const Context& context;

  // Whether so much time, or a slowdown by such a factor, would be at least half of it.
  bool is_half_explained_by_us(double microseconds) const;
  bool is_half_explained_by_factor(double factor) const;
};

Causes causes_within_kernels(const Gap& gap);

}  // namespace study
