// How fast a traced kernel runs, and how near that is to the GPU's limits.
#pragma once

#include "bench/results/trace/trace.hpp"

namespace study {

// From this share of a limit on, no change to a kernel can gain more than a quarter.
constexpr double near_a_limit = 0.8;
// Below this a kernel's time is that of its launch, whatever its shape.
constexpr double shortest_shaped_launch_us = 10;
// With every unit below this, a kernel's warps mostly wait.
constexpr double least_bounding_share = 0.5;
// What the best kernels reach of a unit's rated speed, as the suite's streaming ones do of memory.
constexpr double reached_share_of_peak = 0.9;

inline double ceiling_gbps(const Gpu& gpu) { return reached_share_of_peak * gpu.peak_gbps; }

// The time to move the data that a launch needs at the ceiling, as a share of its own time.
std::optional<double> floor_share(const Kernel& kernel, const KernelShape& shape, const Gpu& gpu);

struct Limit {
  Bound bound;
  double share;  // of what that unit can reach
  const char* unit;
};
// By its counters. Without them the share is 0.
Limit nearest_limit(const Kernel& kernel);
// Atomics on a few addresses queue at a few slices of the L2, while the others have little to do.
bool has_queued_atomics(const Counters& counters);

// The larger of those two, or 0 if neither is known.
double limit_share(const Kernel& kernel, const KernelShape& shape, const Gpu& gpu);

// By its code, where no counters can tell.
bool may_be_bound_by_arithmetic(const Kernel& kernel);

bool is_short(const KernelShape& shape);

Speed speed_of(const Kernel& kernel, const Gpu& gpu);

}  // namespace study
