#pragma once

#include "bench/trace/loop/recurrence.hpp"

namespace study {

struct Surroundings {
  Recurrences recurring;
  const std::vector<Region>& regions;
  bool was_cut_short;  // so that its last step is a broken one
};

// Of the loop that `member` is part of, the launch that starts each step. A loop's kernels recur at
// several rates: those of an inner solver more often than its steps, and its output less often.
const Recurrence& step_marker(const Recurrence& member, const Surroundings& around);

}  // namespace study
