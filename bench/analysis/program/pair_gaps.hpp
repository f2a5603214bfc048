#pragma once

#include "bench/results/trace/trace_file.hpp"

namespace study {

// Says of each pair with a gap what differs between its two kernels, and which of that is a cause.
// The programs are narrowed to their loops.
void describe_gaps(std::vector<KernelPair>& pairs, const Program& native, const Program& kokkos);

}  // namespace study
