#pragma once

#include "bench/analysis/brief/stages.hpp"

namespace study {

// The reasons to doubt a brief's answers, or to take them no further than their evidence.
Names limits_of_answer(const StagedStudy& staged);

}  // namespace study
