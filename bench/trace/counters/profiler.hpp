// What Nsight Compute is asked to count, and how its log becomes counters.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "bench/results/kernel.hpp"

namespace study {

// As the list that --metrics takes.
std::string counted_metrics();

// ncu, and the options that give the log which is read here.
Names profiler_words();

struct CountedLaunch {
  std::string line{};  // of the log
  std::string symbol{};
  Block grid{};
  Block block{};
  Counters counters{};  // with no time if the line is damaged
  Names missing{};      // the metrics that this GPU lacks
  bool has_basic_metrics = true;
};

std::vector<CountedLaunch> launches_in_log(std::string_view log);

// Each launch with its weight, as one.
Counters weighted_sum(const std::vector<std::pair<Counters, double>>& launches);

// The profiler's first error, in words that say what to do. Empty if there is none.
std::string problem_in_counter_log(std::string_view log);

constexpr auto without_profiler =
    "Nsight Compute's ncu is not on PATH; load its module, or ask an administrator to install it";

}  // namespace study
