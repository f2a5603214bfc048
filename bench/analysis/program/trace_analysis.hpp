// All that is concluded from one trace.
#pragma once

#include <vector>

#include "bench/analysis/program/findings.hpp"
#include "bench/results/trace/trace_file.hpp"

namespace study {

struct TraceAnalysis {
  std::string file;
  Trace trace;  // with the findings of today's rules
  TraceDerived derived{};
  std::map<Role, TraceFindings> minor_findings{};
  Names notes{};
};

using TraceAnalyses = std::vector<TraceAnalysis>;

TraceAnalysis analyse(const TraceFile& file);

}  // namespace study
