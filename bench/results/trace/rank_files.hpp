// The traces that the ranks of one run wrote, each by itself.
#pragma once

#include "bench/results/trace/trace.hpp"

namespace study {

// Those of one run become one trace, and others stay as they are. Throws BadInput for a rank that
// is given twice, or is of another run.
std::vector<TraceFile> with_ranks_joined(std::vector<TraceFile> files);

}  // namespace study
