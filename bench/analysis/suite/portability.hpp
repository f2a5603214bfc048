// Pennycook's performance-portability score, over the GPUs of a study.
#pragma once

#include <array>
#include <vector>

#include "bench/analysis/suite/study.hpp"

namespace study {

// A score is the harmonic mean of a model's efficiencies. An efficiency is the fastest time of any
// implementation on one GPU over the model's own, and 0 where the model has no verified time.
struct PortabilityRow {
  Case of;
  std::array<double, 4> scores;  // Kokkos and native as written, then each at its best
};

struct PortabilityTable {
  std::string label;                 // names a run for each GPU
  std::vector<PortabilityRow> rows;  // the cases that all of them finished
};

// One for each Kokkos version that ran on several GPUs. If none did, one over each GPU's first run.
std::vector<PortabilityTable> portability_tables(const Study& study);

}  // namespace study
