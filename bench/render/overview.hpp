// The part of a report that fits in a pull request. The page uses the same tables.
#pragma once

#include "bench/analysis/study.hpp"
#include "bench/base/document.hpp"
#include "bench/base/format.hpp"

namespace study {

// The cases that have a ratio, in their order. Of more than `most`, those with the largest.
std::vector<Case> headline_cases(const Study& study, std::size_t most);

// For a run with no ratio, such as one on the CPU.
Table fastest_table(const Study& study, const Run& run);
Table fixes_table(const Study& study, const Run& run);
Document portability_document(const Study& study);
Document fleet_document(const Study& study);

std::string render_overview(const Study& study, Format format);

}  // namespace study
