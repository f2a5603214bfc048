// What the records of two rows show about a step, and what they leave open.
#pragma once

#include <string>
#include <vector>

#include "bench/analysis/explanation.hpp"

namespace study {

struct Difference {
  std::string what;
  std::string from;
  std::string to;
};

struct Evidence {
  std::vector<Difference> differences{};
  std::string reading{};
};

Evidence evidence_for(const Step& step, double margin_percent);

// Without its sides of 1: Kokkos launches as 1x256 what CUDA launches as 256.
Block squeezed(Block block);

}  // namespace study
