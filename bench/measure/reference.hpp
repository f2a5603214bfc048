#pragma once

#include <vector>

#include "bench/measure/device/device.hpp"
#include "bench/plan/plan.hpp"

namespace study {

// What the host knows of one of a problem's buffers.
struct BufferReference {
  Allocation input;     // null for an output
  Allocation expected;  // null unless the buffer is compared with the reference
  Allocation poison;    // what an output starts as, where that is not poison_byte throughout
};

using Reference = std::vector<BufferReference>;

// With the inputs alone, for runs that nothing checks.
Reference make_inputs(const PlannedCase& planned);
Reference solve_reference(const PlannedCase& planned, Device& host);

}  // namespace study
