// Runs measured rows once more, to learn what a timed sample must not be disturbed for.
#pragma once

#include <functional>
#include <span>

#include "bench/measure/platform.hpp"
#include "bench/measure/trial.hpp"

namespace study {

// Calls visit(trial, number) for each row of the plan whose number is wanted(), with that row
// prepared on fresh buffers. The trial has a copy of the row, and a row that fails is passed over.
void revisit_rows(const Plan& plan, const Platform& platform, const Settings& settings,
                  const std::function<bool(std::size_t)>& wanted,
                  const std::function<void(Trial&, std::size_t)>& visit);

// Replaces the row's `launched` by the kernels among the events, which include those inside
// libraries, and adds its transfers.
void adopt_events(Row& row, const std::vector<GpuEvent>& events);

// Traces each timed GPU row that has no kernel times yet. Tracing slows every later launch, so this
// comes after the plan's last sample. Returns whether it changed a row.
bool time_kernels(const Plan& plan, const Platform& platform, const Settings& settings,
                  std::span<Row> rows);

}  // namespace study
