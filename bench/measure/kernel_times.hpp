// Each kernel's name and time, from runs that are no samples.
#pragma once

#include <span>

#include "bench/measure/platform.hpp"
#include "bench/plan/plan.hpp"

namespace study {

// Replaces the row's `launched` by the kernels among the events, which include those inside
// libraries, and adds its transfers.
void adopt_events(Row& row, const std::vector<GpuEvent>& events);

// Traces each timed GPU row that has no kernel times yet. Tracing slows every later launch, so this
// comes after the plan's last sample. Returns whether it changed a row.
bool time_kernels(const Plan& plan, const Platform& platform, const Settings& settings,
                  std::span<Row> rows);

}  // namespace study
