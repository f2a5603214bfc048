// Sees which kernels native code, CUB and Kokkos really launch, and which streams they use. The
// linker routes their CUDA calls through here (--wrap), at the cost of one test of a pointer.
// A profiler library would slow later launches, and a stream capture would break on a fence.
#pragma once

#include "bench/measure/device/device.hpp"

namespace study {

// Runs the work, and does not wait for it. `stream` is the harness's.
Observed log_launches(const Work& work, CUstream_st* stream, int threads_per_multiprocessor);

// Stands in for each kernel's launch. It is told the kernel and its shape, and may call launch().
using AroundLaunch =
    std::function<void(const void* kernel, const LaunchShape& shape, const Work& launch)>;

// Runs the work, whose launches are then no part of any log.
void intercept_launches(const Work& work, const AroundLaunch& around);

}  // namespace study
