// The multiprocessors' clock over a span of time, from their cycles against the GPU's timer.
#pragma once

#include "bench/measure/device/device.hpp"
#include "bench/measure/device/gpu_kernels.hpp"
#include "bench/measure/device/throttle_reasons.hpp"

namespace study {

class GpuClock {
 public:
  GpuClock(Device& device, const std::string& pci_bus_id);

  void start();
  ClockReading read();

 private:
  std::vector<ClockMark> mark();

  Device& device_;
  Allocation on_device_;
  std::vector<ClockMark> at_start_;
  ThrottleReasons reasons_;
};

}  // namespace study
