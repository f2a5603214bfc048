#pragma once

#include <functional>
#include <span>
#include <string>

#include "bench/measure/counter_log.hpp"
#include "bench/measure/platform.hpp"
#include "bench/plan/plan.hpp"

namespace study {

// The plan's rows, with those that can run marked as unfinished.
std::vector<Row> lay_out(const Plan& plan);

// Called with no rows when something else has changed, such as the ceilings.
using OnRows = std::function<void(std::span<const Row> changed)>;

// Measures the unfinished rows of `results`, case by case, and the ceilings if its context lacks
// them. Kokkos must be running. on_rows is called after each case, finished or cut short.
void measure_plan(const Plan& plan, const Platform& platform, const Settings& settings,
                  Results& results, const OnRows& on_rows);

// Adds each kernel's name and time to a finished run. Nothing may be timed afterwards.
void trace_plan(const Plan& plan, const Platform& platform, const Settings& settings,
                Results& results, const OnRows& on_rows);

// Replaces the row's `launched` by the kernels among the events, which include those inside
// libraries, and adds its transfers.
void adopt_events(Row& row, const std::vector<GpuEvent>& events);

// Runs these rows once each for Nsight Compute, under which this process runs.
void count_plan(const Plan& plan, const Platform& platform, const Settings& settings,
                const RowsToCount& rows);

// What is known of a run before anything is measured.
Context describe_run(const Platform& platform, const Settings& settings,
                     const std::string& command);

}  // namespace study
