// Adding up the processes of a program, and the traces that its ranks wrote.
#pragma once

#include <vector>

#include "bench/results/trace/trace.hpp"

namespace study {

void add_to(Operation& sum, const Operation& more);

// Sets the program's work and overlap from its processes.
void sum_processes(Program& program);

// A kernel's entries for all regions as one. Only a kernel with a single region keeps it.
std::vector<Kernel> kernels_by_name(const TracedWork& work);

// The files that the ranks of one run wrote become one trace, and others stay as they are. Throws
// BadInput for a rank that is given twice.
std::vector<TraceFile> with_ranks_joined(const std::vector<TraceFile>& files);

}  // namespace study
