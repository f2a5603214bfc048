#pragma once

#include <vector>

#include "bench/measure/device/device.hpp"
#include "bench/plan/plan.hpp"

namespace study {

// A problem's inputs and its right answer, in host memory. Both lists follow the problem's buffers.
struct Reference {
  std::vector<Allocation> inputs;    // null for an output
  std::vector<Allocation> expected;  // null for a buffer that is no result
};

Reference solve_reference(const PlannedCase& planned, Device& host);

}  // namespace study
