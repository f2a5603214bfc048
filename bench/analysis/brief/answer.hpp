// What a study says to a team that has to decide, computed from its results.
#pragma once

#include "bench/analysis/brief/stages.hpp"

namespace study {

// For the leading run: what a first port costs, what the rules and tuning leave, and what the
// Kokkos version changes.
Names answer(const StagedStudy& staged);

// The reasons to doubt that answer, or to take it no further than its evidence.
Names limits_of_answer(const StagedStudy& staged);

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
