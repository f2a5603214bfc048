// The figures that follow from one timed row.
#pragma once

#include <optional>

#include "bench/results/results.hpp"

namespace study {

double median_us(const Row& row);
double gbps(const Row& row);
double gflops(const Row& row);
double per_launch_us(const Row& row);  // of a workload that counts launches
// None for a row with no ceiling, or on another processor than the ceilings were measured on.
std::optional<double> ceiling_share(const Row& row, const Context& context);
bool fits_in_cache(const Row& row, const Context& context);
Index launch_count(const Row& row);
// Kokkos's own reductions keep one value in local memory, outside any loop.
inline bool spills(const KernelLaunch& launch) { return launch.local_bytes > 8; }
// The kernel that runs the most threads in all, or null: a reduction's one-block finish says
// little.
const KernelLaunch* main_launch(const Row& row);

// The fastest timed row of an implementation, or null.
const Row* fastest(const Rows& rows, Impl impl);

}  // namespace study
