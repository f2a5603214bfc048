// What the GPU's hardware counted while some kernels ran once.
#pragma once

#include <algorithm>
#include <optional>

namespace study {

// Amounts are sums over the kernels. Shares are from 0 to 1, and weighted by the kernels' times.
// What was not counted is 0.
struct Counters {
  double time_us = 0;       // under the profiler
  double instructions = 0;  // each of a whole warp
  double dram_bytes = 0;
  double l2_bytes = 0;
  double l1_passes = 0;  // of the L1's data stage, which serves shared memory too
  double loads = 0;      // from global memory, each of a whole warp
  double atomics = 0;    // sectors that atomics changed in the L2

  double warps = 0;
  double lane_instructions = 0;  // the instructions again, for each thread that took part
  double f32_flops = 0;
  double f64_flops = 0;
  double stores = 0;
  // Of the loads and stores together, as the L1 sees them.
  double fetched_bytes = 0;  // whole sectors of global memory
  double used_bytes = 0;     // the part of those that the threads asked for
  double spilled_bytes = 0;
  double shared_atomics = 0;  // passes of the L1's data stage

  double l1_hit_rate = 0;
  double l2_hit_rate = 0;
  double achieved_occupancy = 0;  // of a multiprocessor, while it has any work
  double multiprocessors_active = 0;

  // How near each unit is to its peak.
  double issue_busy = 0;
  double dram_busy = 0;
  double l2_busy = 0;
  double l1_busy = 0;
  double f32_busy = 0;
  double f64_busy = 0;
  double special_busy = 0;  // conversions, roots, logarithms and the like
  double tensor_busy = 0;
  double atomics_busy = 0;  // in the busiest slice of the L2

  // What the resident warps spend their time on.
  double waiting_for_memory = 0;
  double waiting_at_barriers = 0;

  std::optional<double> sector_use() const {
    if (used_bytes <= 0 || fetched_bytes <= 0) return std::nullopt;
    return std::min(1.0, used_bytes / fetched_bytes);
  }
  // The share of a warp's threads that take part in its instructions.
  std::optional<double> active_lanes() const {
    if (lane_instructions <= 0 || instructions <= 0) return std::nullopt;
    return std::min(1.0, lane_instructions / instructions / 32);
  }

  bool operator==(const Counters&) const = default;
};

}  // namespace study
