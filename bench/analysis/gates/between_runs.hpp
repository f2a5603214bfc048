// How far two separate runs may differ with no change to their software. See docs/method.md.
#pragma once

#include <optional>
#include <vector>

#include "bench/base/statistics.hpp"

namespace study {

// Two runs of one build differ by this much, beyond the noise that their own rounds show. The first
// three are differences in the logarithm of the time.
constexpr double between_gpu_runs = 0.015;
constexpr double between_cpu_runs = 0.05;
constexpr double between_hosts = 0.2;
constexpr double timer_jitter_us = 1;

// In logarithms: how much slower, and how much faster, a run may be with no change to its software.
struct Allowance {
  double slower = 0;
  double faster = 0;
};

Ratio quotient(const Ratio& after, const Ratio& before, Allowance allowance);

struct Shift {
  Ratio ratio;  // new over old
  // The largest loss that the rounds' noise leaves possible, beyond what sound runs differ by.
  // Unlike the interval's low end, more noise never lowers it. None after one round.
  std::optional<double> at_worst{};
};

Shift shift_between(const std::vector<double>& before, const std::vector<double>& after,
                    Allowance sound);

}  // namespace study
