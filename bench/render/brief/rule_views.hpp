// The coding rules as a report words them.
#pragma once

#include "bench/analysis/brief/stages.hpp"
#include "bench/base/document.hpp"

namespace study {

Document rules_opening(const StagedStudy& staged);
Document rule_document(const StagedStudy& staged, std::size_t rank);  // its gains and its code

// These follow the first `shown` rules. The ending names the others, and what is not worth doing.
Document rules_ending(const StagedStudy& staged, std::size_t shown);
Document rule_details(const StagedStudy& staged, std::size_t shown);

}  // namespace study
