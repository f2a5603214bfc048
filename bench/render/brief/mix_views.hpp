// The projections for a team's own programs.
#pragma once

#include "bench/render/brief/brief.hpp"

namespace study {

Document mix_summary(const StagedStudy& staged, const TeamPrograms& programs);  // of the first mix
Document mix_details(const StagedStudy& staged, const TeamPrograms& programs);

}  // namespace study
