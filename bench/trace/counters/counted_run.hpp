// The run of `study trace --counters`, in which one process runs under Nsight Compute.
#pragma once

#include "bench/trace/replayed_input.hpp"
#include "bench/trace/tracing.hpp"

namespace study {

// Adds the counters to a program that has been traced, or else says in it why they are missing.
// Returns the signal that interrupted the run, or 0.
int count_kernels(const ProgramRunner& runner, const TraceSettings& settings, const Names& words,
                  ReplayedInput& input, Program& program);

}  // namespace study
