// The sentences for what the rules found.
#pragma once

#include "bench/analysis/program/trace_analysis.hpp"
#include "bench/analysis/suite/notes.hpp"

namespace study {

FindingText in_words(const Finding& finding);

// The worthwhile ones. Without its processes the rules have no evidence, so the file's own stand.
std::vector<FindingText> findings_in_words(const TraceAnalysis& analysis, const Program& program);

// A line for each diagnosis, skip and failure.
Lines note_lines(const Notes& notes);

}  // namespace study
