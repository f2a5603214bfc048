// Finds the slow device among ranks that each ran the whole plan.
#pragma once

#include <optional>
#include <vector>

#include "bench/results/suite/joining.hpp"

namespace study {

struct RankSpeed {
  const ResultsFile* file;
  // The median over rows of its time over the typical rank's; none if it shares no timed row.
  std::optional<double> slowdown{};
  bool is_slow = false;
  double distance = 0;  // from the typical times, as a sum of logarithms over the rows
};

std::vector<RankSpeed> rank_speeds(const std::vector<const ResultsFile*>& ranks);

// The rank that stands for them all in the findings, in whatever order they are given.
const ResultsFile& typical_rank(const std::vector<const ResultsFile*>& ranks);

}  // namespace study
