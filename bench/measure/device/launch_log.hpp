// Sees the launches that native code, CUB and Kokkos really make. The linker routes their calls to
// the CUDA runtime through here (--wrap), which costs one test of a pointer while nothing listens.
// A profiler library would slow later launches, and a stream capture would break on a fence.
#pragma once

#include <vector>

#include "bench/results/results.hpp"
#include "common/launch.hpp"

namespace study {

// Runs the work. Launches of one kernel in one shape are counted together.
std::vector<KernelLaunch> log_launches(const Work& work, CUstream_st* stream,
                                       int threads_per_multiprocessor);

}  // namespace study
