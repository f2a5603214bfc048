#include "bench/measure/session.hpp"

#include <algorithm>

#include "bench/base/hash.hpp"
#include "bench/base/heartbeat.hpp"
#include "bench/base/interrupt.hpp"
#include "bench/base/progress.hpp"
#include "bench/base/statistics.hpp"
#include "bench/base/text.hpp"
#include "bench/measure/locks.hpp"
#include "bench/measure/measure_case.hpp"
#include "bench/measure/this_build.hpp"
#include "bench/plan/host_system.hpp"
#include "bench/results/suite/rates.hpp"

namespace study {
namespace {

constexpr auto not_reached = "the run ended before this was measured";

// For the rows that were waiting or only verified when their case ended early.
void mark_untimed(std::span<Row> rows, Status status, const std::string& reason) {
  for (Row& row : rows) {
    const bool untimed = row.status == Status::ok ? row.samples.empty() : row.reason == not_reached;
    if (!row.unfinished || !untimed) continue;
    row.status = status;
    row.reason = reason;
  }
}

void finish_case(const PlannedCase& planned, const Platform& platform, const Settings& settings,
                 std::span<Row> rows, Progress& progress) {
  // Seeded by the case, so that its order is the same in a shard or after a restart.
  RoundTimer timer(hash_of(case_text(planned.of), settings.seed));
  try {
    measure_case(planned, platform, settings, timer, rows,
                 [&](double done) { progress.update(done); });
  } catch (const std::exception& error) {
    mark_untimed(rows, Status::failed, without_folders(error.what()));
    require_alive(platform.main(), without_folders(error.what()));
  }
  for (Row& row : rows) row.unfinished = false;
}

double median_time_us(Device& device, const Work& work, Cache cache) {
  const int repeats = device.backend() == Backend::cuda ? 31 : 5;
  Samples times;
  for (int i = 0; i <= repeats; ++i) {
    throw_if_interrupted();
    const double time = device.time_us(work, Timer::events, cache, device.stream());
    if (i > 0) times.push_back(time);  // the first run warms up
  }
  return median(times);
}

// Fills in the context's bandwidth ceilings and its time for an empty launch.
void measure_ceilings(Device& device, Context& context) {
  constexpr Index mebibyte = 1 << 20;
  const bool on_gpu = device.backend() == Backend::cuda;
  const Index wanted =
      on_gpu ? 1024 * mebibyte : std::max(least_beyond_cache(device.info()), 64 * mebibyte);
  const Index bytes =
      round_up(std::min(wanted, static_cast<Index>(device.free_bytes() / 4)), mebibyte);
  for (const Ceiling ceiling : {Ceiling::copy, Ceiling::read, Ceiling::write}) {
    const double moved = static_cast<double>(bytes) * (ceiling == Ceiling::copy ? 2 : 1);
    // On the host the buffer evicts itself, and a flush would double the wait.
    const double time = median_time_us(device, device.ceiling_work(ceiling, bytes),
                                       on_gpu ? Cache::cold : Cache::warm);
    context.ceilings_gbps.at(static_cast<std::size_t>(ceiling)) = moved / time / 1e3;
  }
  if (const Work empty = device.empty_launch())
    context.empty_launch_us = median_time_us(device, empty, Cache::warm);
}

}  // namespace

std::vector<Row> lay_out(const Plan& plan) {
  std::vector<Row> rows;
  for (const auto& planned : plan) {
    for (const auto& configuration : planned.configurations) {
      Row& row = rows.emplace_back(configuration.row);
      if (row.unfinished) row.reason = not_reached;
    }
  }
  return rows;
}

void measure_plan(const Plan& plan, const Platform& platform, const Settings& settings,
                  Results& results, const OnRows& on_rows) {
  const auto in_turn = turns_on(platform, settings);
  const auto total = static_cast<double>(count_unfinished(results.rows));
  Context& context = results.context;
  Progress progress;
  std::span<Row> waiting = results.rows;
  std::span<Row> rows = waiting.first(0);
  try {
    if (total > 0 && !settings.verify_only && context.ceilings_gbps == Ceilings{}) {
      progress.begin_stage("measuring the ceilings", 0);
      in_turn([&] { measure_ceilings(platform.main(), context); });
      if (!context.parts.empty()) context.parts.back() = context.own_part();
      on_rows(rows);
    }
    for (const auto& planned : plan) {
      rows = waiting.first(planned.configurations.size());
      waiting = waiting.subspan(rows.size());
      const Index left = count_unfinished(rows);
      if (left == 0) continue;
      progress.begin_stage(case_text(planned.of), static_cast<double>(left) / total);
      heartbeat().first_row = rows.data() - results.rows.data();
      heartbeat().case_rows = std::ssize(rows);
      in_turn([&] { finish_case(planned, platform, settings, rows, progress); });
      heartbeat().case_rows = 0;
      on_rows(rows);
    }
  } catch (const Interrupted&) {
    if (!settings.verify_only) mark_untimed(rows, Status::skipped, not_reached);
    on_rows(rows);
  } catch (const DeviceLost& lost) {
    notice("the GPU cannot be used after this fault, so the run ends: {}", lost.cause);
    on_rows(rows);
  }
  results.complete = count_unfinished(results.rows) == 0;
}

Context describe_run(const Platform& platform, const Settings& settings,
                     const std::string& command) {
  const KokkosBuild kokkos = kokkos_build();
  // Asked afresh, since Kokkos's flags may have changed the number of threads.
  const DeviceInfo cpu = cpu_info();
  return {.backend = platform.backend,
          .device = platform.gpu ? platform.gpu->info() : cpu,
          .cpu = cpu,
          .build = this_build(),
          .kokkos_version = kokkos.version,
          .kokkos_space = kokkos.space,
          .kokkos_options = kokkos_options(),
          .note = settings.note,
          .command = command,
          .date = date_now(),
          .seed = settings.seed,
          .rounds = settings.rounds,
          .margin_percent = settings.margin_percent};
}

}  // namespace study
