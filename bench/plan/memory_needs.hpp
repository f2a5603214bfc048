// Cases run one after another, so a plan needs as much memory as its largest.
#pragma once

#include "bench/plan/plan.hpp"

namespace study {

struct MemoryAmounts {
  double host = 0;
  double gpu = 0;
};

// The buffers, and the copies that verification keeps.
MemoryAmounts memory_needed(const PlannedCase& planned);

// Throws BadInput with what is needed and what is free.
void require_memory(const Plan& plan, MemoryAmounts available);

}  // namespace study
