// Sees which kernels native code, CUB and Kokkos really launch, and which streams they use. The
// linker routes their CUDA calls through here (--wrap), at the cost of one test of a pointer.
// A profiler library would slow later launches, and a stream capture would break on a fence.
#pragma once

#include "bench/measure/device/device.hpp"

namespace study {

// Runs the work, and does not wait for it. `stream` is the harness's.
Observed log_launches(const Work& work, CUstream_st* stream, int threads_per_multiprocessor);

}  // namespace study
