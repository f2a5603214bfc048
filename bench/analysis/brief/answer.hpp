// What a study says to a team that has to decide, in a few sentences computed from its results.
#pragma once

#include "bench/analysis/brief/stages.hpp"

namespace study {

// For the leading run: what a first port costs, what the rules and tuning leave, and what the
// Kokkos version changes.
Names answer(const StagedStudy& staged);

}  // namespace study
