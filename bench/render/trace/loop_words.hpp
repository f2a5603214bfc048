#pragma once

#include "bench/analysis/program/trace_analysis.hpp"
#include "bench/base/document.hpp"

namespace study {

// Which phase of each program is judged, and why.
Lines loop_lines(const Trace& trace);

Lines round_lines(const Program& program);  // of one that was traced alone

// The ratio, and beside it the whole run's and the start-up.
Lines verdict_lines(const Trace& trace, const TraceVerdict& verdict);

}  // namespace study
