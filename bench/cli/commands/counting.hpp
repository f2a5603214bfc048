// --counters: runs this program again under Nsight Compute, on the rows that a conclusion rests on.
#pragma once

#include <optional>

#include "bench/measure/counter_log.hpp"

namespace study {

// Adds the counters to a finished run. If they cannot be had, it says why and changes nothing.
void add_counters(Results& results, const Names& plan_words);

// In the process that add_counters() starts, the rows that it is to run. None in any other.
std::optional<RowsToCount> rows_to_count();

}  // namespace study
