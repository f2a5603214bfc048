// What Nsight Compute is asked to count, and how its log becomes each row's counters.
#pragma once

#include <cstddef>
#include <map>
#include <string>
#include <string_view>

#include "bench/results/suite/results.hpp"

namespace study {

// By a row's number in its run: whether only a sample of its launches is counted.
using RowsToCount = std::map<std::size_t, bool>;

// As the list that --metrics takes.
std::string counted_metrics();

// The name of an NVTX range, each of whose kernels stands for `weight` of the row's launches.
std::string counted_range(std::size_t row, double weight);

struct CountedRow {
  Counters counters{};
  double launches = 0;  // that they stand for
};

// Reads the raw page as CSV, in base units. A row with a kernel that lacks a metric is left out.
std::map<std::size_t, CountedRow> read_counter_log(std::string_view log);

// The profiler's first error, in words that say what to do. Empty if there is none.
std::string problem_in_counter_log(std::string_view log);

}  // namespace study
