// The process that the others wait for, and what makes it so.
#pragma once

#include "bench/results/trace/trace.hpp"

namespace study {

struct SlowestProcess {
  const Process* process;
  // Times of their own work, which leave out the waits for one another.
  double own_us;
  double mean_us;
  double least_us;
  // What takes it longest beyond the mean: a kernel, or without a name its time between kernels.
  std::string kernel{};
  double kernel_us = 0;
  double kernel_mean_us = 0;
};

// None unless several processes run side by side.
std::optional<SlowestProcess> slowest_process(const Program& program);

}  // namespace study
