// The reasons to doubt a brief's answer, or to take it no further than its evidence.
#pragma once

#include "bench/analysis/brief/stages.hpp"

namespace study {

Names limits_of_answer(const StagedStudy& staged);

}  // namespace study
