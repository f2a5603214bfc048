// Runs measured rows once more, to learn what a timed sample must not be disturbed for.
#include <algorithm>
#include <cmath>
#include <map>
#include <optional>
#include <tuple>

#include "bench/base/progress.hpp"
#include "bench/measure/locks.hpp"
#include "bench/measure/session.hpp"
#include "bench/measure/trial.hpp"
#include "bench/results/suite/rates.hpp"
#include "bench/trace/kernel_names.hpp"

namespace study {
namespace {

using Events = std::vector<GpuEvent>;

constexpr Index most_launches = 1 << 17;  // beyond which the records would take too much memory

bool needs_kernel_times(const Row& row) {
  return row.timed() && row.backend == Backend::cuda && !kernel_us(row) &&
         launch_count(row) <= most_launches;
}

double busy_us(const Events& events) {
  double sum = 0;
  for (const GpuEvent& event : events) sum += event.time_us;
  return sum;
}

// One run of a short kernel is too noisy, so that takes the median one of several.
Events typical_run(Trial& trial, double row_us) {
  std::vector<Events> runs(row_us < 200 ? 5 : 1);
  for (Events& run : runs) run = trial.trace_once();
  std::ranges::sort(runs, {}, busy_us);
  return runs[runs.size() / 2];
}

// CUPTI gives a kernel's local memory as 0 and rounds its registers, so the runtime's figures stay.
KernelLaunch first_launch(const GpuEvent& event, std::vector<KernelLaunch>& logged) {
  KernelLaunch launch = event.launch;
  const auto same = std::ranges::find_if(logged, [&](const KernelLaunch& each) {
    return each.grid == launch.grid && each.block == launch.block;
  });
  if (same != logged.end()) {
    launch = *same;
    logged.erase(same);
  }
  launch.name = name_of_symbol(event.symbol);
  launch.count = 0;
  return launch;
}

double to_nanosecond(double microseconds) { return std::round(1e3 * microseconds) / 1e3; }

// Calls visit(trial, number) for each row of the plan whose number is wanted(), with that row
// prepared on fresh buffers. The trial has a copy of the row, and a row that fails is passed over.
void revisit_rows(const Plan& plan, const Platform& platform, const Settings& settings,
                  const std::function<bool(std::size_t)>& wanted,
                  const std::function<void(Trial&, std::size_t)>& visit) {
  std::size_t next = 0;
  for (const PlannedCase& planned : plan) {
    std::optional<Buffers> buffers;
    for (std::size_t position = 0; const Configuration& configuration : planned.configurations) {
      const std::size_t number = next++;
      if (configuration.variant != nullptr && wanted(number)) {
        if (!buffers)
          buffers.emplace(planned, make_inputs(planned), platform.main(), settings).reset();
        Row row = configuration.row;
        Trial trial(configuration, *buffers, row, position);
        if (trial.revisit()) trial.attempt([&] { visit(trial, number); });
      }
      ++position;
    }
  }
}

}  // namespace

void adopt_events(Row& row, const Events& events) {
  if (events.empty()) return;
  std::vector<KernelLaunch> logged = std::exchange(row.launched, {});
  std::map<std::tuple<std::string_view, Block, Block>, std::size_t> places;
  for (const GpuEvent& event : events) {
    if (event.symbol.empty()) {
      ++row.transfers;
      row.transfer_us = to_nanosecond(row.transfer_us + event.time_us);
      continue;
    }
    const auto [place, is_new] =
        places.try_emplace({event.symbol, event.launch.grid, event.launch.block}, places.size());
    if (is_new) row.launched.push_back(first_launch(event, logged));
    KernelLaunch& launch = row.launched[place->second];
    ++launch.count;
    launch.time_us = to_nanosecond(launch.time_us + event.time_us);
  }
  for (const auto& [key, place] : places) {
    if (&row.launched[place] == main_launch(row)) row.symbol = std::get<0>(key);
  }
}

// Tracing slows every later launch, so this comes after the plan's last sample.
void trace_plan(const Plan& plan, const Platform& platform, const Settings& settings,
                Results& results, const OnRows& on_rows) {
  // One process has room for one profiler.
  if (!results.complete || !results.context.tools.empty() || !platform.main().alive()) return;
  std::vector<Row>& rows = results.rows;
  try {
    turns_on(platform, settings)([&] {
      if (std::ranges::none_of(rows, needs_kernel_times)) return;
      if (const std::string problem = platform.main().start_tracing(); !problem.empty())
        throw std::runtime_error(problem);
      revisit_rows(
          plan, platform, settings,
          [&](std::size_t number) { return needs_kernel_times(rows[number]); },
          [&](Trial& trial, std::size_t number) {
            adopt_events(rows[number], typical_run(trial, median_us(rows[number])));
          });
      on_rows(rows);
    });
  } catch (const std::exception& error) {
    notice("kernels get no names or times of their own: {}", error.what());
  }
}

void count_plan(const Plan& plan, const Platform& platform, const Settings& settings,
                const RowsToCount& rows) {
  turns_on(platform, settings)([&] {
    revisit_rows(
        plan, platform, settings, [&](std::size_t number) { return rows.contains(number); },
        [&](Trial& trial, std::size_t number) {
          trial.profile(rows.at(number), std::bind_front(counted_range, number));
        });
  });
}

}  // namespace study
