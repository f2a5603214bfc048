// What goes to standard output, and what must go to standard error instead.
#pragma once

#include <string>

#include "bench/analysis/program/trace_analysis.hpp"
#include "bench/base/format.hpp"
#include "bench/results/suite/results.hpp"

namespace study {

// Throws an Error if standard output cannot take it.
void print(const std::string& text);

// If an output file took standard output, these go to standard error, so that the JSON there
// stays whole; a second copy of the JSON goes nowhere.
void print_results(const Results& results, Format format, bool output_is_taken);
void print_trace(const TraceAnalysis& analysis, Format format, bool output_is_taken);

// Caveats go to standard error if the format is for scripts, since records have no place for them.
void warn_beside_records(Format format, const Names& caveats);
void warn_beside_records(Format format, const TraceAnalysis& analysis);

// Repeats on standard error the warnings that a document holds, if the user may not see that.
void warn_unless_shown(const Names& warnings, Format format);

}  // namespace study
