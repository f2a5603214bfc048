// Traces this process's own work on the GPU. Once that has started, every launch is slower, so
// nothing may be timed afterwards.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "bench/results/suite/results.hpp"

namespace study {

// A kernel, or with no symbol a copy or a fill.
struct GpuEvent {
  std::uint64_t start_ns = 0;
  double time_us = 0;
  std::string symbol{};
  KernelLaunch launch{};
};

// Returns why the GPU cannot be traced, or nothing.
std::string start_gpu_events();

// Those since the last call, by their start. The GPU must be idle. Throws if some were lost.
std::vector<GpuEvent> take_gpu_events();

}  // namespace study
