// All that is concluded from one trace.
#pragma once

#include <vector>

#include "bench/analysis/program/findings.hpp"
#include "bench/results/trace/trace_file.hpp"

namespace study {

struct TraceAnalysis {
  std::string file;
  Trace trace;
  Names kernels{};                // the patterns of --kernel
  std::vector<Program> listed{};  // its programs, with only those kernels
  std::vector<Program> judged{};  // and narrowed to their time loops
  TraceDerived derived{};
  std::map<Role, RankedFindings> findings{};  // none for a program without processes
  Names notes{};
};

using TraceAnalyses = std::vector<TraceAnalysis>;

TraceAnalysis analyse(const TraceFile& file);

}  // namespace study
