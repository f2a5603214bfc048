// How a workload's ratios vary over the sizes of a survey or a sweep.
#pragma once

#include <string>
#include <vector>

#include "bench/analysis/suite/measured_case.hpp"

namespace study {

// In a shorter case, the cost of a launch hides that of the kernel.
constexpr double shortest_summarised_us = 50;

struct RatioOverSizes {
  std::string workload;  // empty for those of all workloads together
  std::string ratio;     // a basis, or "native / vendor"
  std::size_t cases;
  double median;
  double worst;
  const MeasuredCase* worst_case;
  std::size_t with_caveats;
};

struct SizeSummary {
  std::vector<RatioOverSizes> ratios{};
  std::size_t too_short = 0;  // cases that were left out
};

// Of the workloads that have a ratio at three sizes or more.
SizeSummary summarise_sizes(const std::vector<const MeasuredCase*>& cases);

}  // namespace study
