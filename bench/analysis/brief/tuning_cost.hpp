#pragma once

#include "bench/analysis/brief/stages.hpp"

namespace study {

// How many lines of code it takes, on each side, to get from a first port to the fastest variant.
struct TuningCost {
  std::string workload;
  Index cuda_lines;
  Index kokkos_lines;
  Index shared_lines;  // that are among both of those
};

// From the first run that holds its own source. A workload whose variants are not found there is
// left out.
std::vector<TuningCost> tuning_costs(const StagedStudy& staged);

}  // namespace study
