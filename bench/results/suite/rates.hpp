// The figures that follow from one timed row.
#pragma once

#include <optional>

#include "bench/results/suite/results.hpp"

namespace study {

double median_us(const Row& row);
double gbps(const Row& row);
double gflops(const Row& row);
double per_launch_us(const Row& row);  // of a workload that counts launches
// None for a row with no ceiling, or on another processor than the ceilings were measured on.
std::optional<double> ceiling_share(const Row& row, const Context& context);
bool fits_in_cache(const Row& row, const Context& context);
// Smaller buffers leave so many of their writes in the cache that they seem to beat the memory.
Index least_beyond_cache(const DeviceInfo& device);
Index launch_count(const Row& row);
// The kernel that takes the most time, or null. If none was timed, that with the most threads.
const KernelLaunch* main_launch(const Row& row);

// What the row's kernels took in all. None if they were not timed.
std::optional<double> kernel_us(const Row& row);
// The median clock of its samples, or 0 if none was recorded.
double median_clock_mhz(const Row& row);

// A timed row as one kernel, with its median time and a shape for each thing that it launched.
Kernel kernel_of(const Row& row);
Gpu gpu_of(const Context& context);

// The fastest timed row of an implementation, or null.
const Row* fastest(const Rows& rows, Impl impl);

}  // namespace study
