// How the launches in Nsight Compute's log become each row's counters.
#pragma once

#include <cstddef>
#include <map>
#include <string>
#include <string_view>

#include "bench/results/suite/results.hpp"

namespace study {

// By a row's number in its run: whether only a sample of its launches is counted.
using RowsToCount = std::map<std::size_t, bool>;

// The name of an NVTX range, each of whose kernels stands for `weight` of the row's launches.
std::string counted_range(std::size_t row, double weight);

struct CountedRow {
  Counters counters{};
  double launches = 0;  // that they stand for
};

// A row with a kernel that lacks a basic metric is left out.
std::map<std::size_t, CountedRow> read_counter_log(std::string_view log);

}  // namespace study
