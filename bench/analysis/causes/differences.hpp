// What the records of two rows show to differ, whether or not that is a cause.
#pragma once

#include <string>
#include <vector>

#include "bench/results/suite/results.hpp"

namespace study {

struct Difference {
  std::string what;
  std::string from;
  std::string to;
};

// Of their main kernels, their launches and their counters, as far as both rows have those.
std::vector<Difference> differences_between(const Row& from, const Row& to);

// "block 16x2 -> 256, registers 30 -> 16"
std::string differences_text(const std::vector<Difference>& differences);

// "348 M"
std::string amount_text(double amount);

}  // namespace study
