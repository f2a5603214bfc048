#pragma once

#include <functional>
#include <span>

#include "bench/measure/platform.hpp"
#include "bench/measure/round_timer.hpp"

namespace study {

// Verifies and times the unfinished `rows` of one case, one for each of its configurations. They
// keep what was measured even if this throws. on_progress gets the fraction done.
void measure_case(const PlannedCase& planned, const Platform& platform, const Settings& settings,
                  RoundTimer& timer, std::span<Row> rows,
                  const std::function<void(double)>& on_progress);

}  // namespace study
