// What the GPU's hardware counted while a row's kernels ran once. See docs/causes.md.
#pragma once

namespace study {

// Amounts are sums over the kernels. Shares are from 0 to 1, and weighted by the kernels' times.
struct Counters {
  double time_us = 0;       // under the profiler
  double instructions = 0;  // each of a whole warp
  double dram_bytes = 0;
  double l2_bytes = 0;
  double l1_passes = 0;  // of the L1's data stage, which serves shared memory too
  double loads = 0;      // from global memory, each of a whole warp
  double atomics = 0;    // sectors that atomics changed in the L2

  double l1_hit_rate = 0;
  double l2_hit_rate = 0;
  double achieved_occupancy = 0;  // of a multiprocessor, while it has any work
  double multiprocessors_active = 0;

  // How near each unit is to its peak.
  double issue_busy = 0;
  double dram_busy = 0;
  double l2_busy = 0;
  double l1_busy = 0;

  // What the resident warps spend their time on.
  double waiting_for_memory = 0;
  double waiting_at_barriers = 0;

  bool operator==(const Counters&) const = default;
};

}  // namespace study
