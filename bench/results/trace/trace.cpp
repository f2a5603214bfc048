#include "bench/results/trace/trace.hpp"

#include <algorithm>
#include <utility>

#include "bench/base/statistics.hpp"
#include "bench/base/text.hpp"

namespace study {

std::string name_of_process(const Process& process) {
  const std::string name = process.ranks > 1
                               ? fmt::format("rank {}", process.rank)
                               : fmt::format("{} {}", shortened(process.program, 30), process.pid);
  return process.gpu_number ? fmt::format("GPU {} of {}", *process.gpu_number, name) : name;
}

double Program::working_us() const {
  double longest_us = on_the_clock(work.activity.working_us());
  for (const Process& process : processes)
    longest_us = std::max(longest_us, process.work.activity.working_us());
  return longest_us;
}

ClockParts Program::clock_parts() const {
  const auto [kernel_us, transfer_us, idle_us, mpi_us] = work.activity;
  ClockParts parts{on_the_clock(kernel_us), on_the_clock(transfer_us), on_the_clock(mpi_us),
                   on_the_clock(work.activity.other_idle_us()),
                   working_us() - on_the_clock(work.activity.working_us())};
  // Ranks that keep in step still end a little apart, which is not worth a part of its own.
  constexpr double least_lag_share = 0.01;
  if (parts.lag_us < least_lag_share * working_us())
    parts.other_idle_us += std::exchange(parts.lag_us, 0);
  return parts;
}

double Program::run_us() const {
  return wall_samples.empty() ? std::max(traced_wall_us, working_us()) : median(wall_samples);
}

double Program::startup_us() const { return std::max(0.0, traced_wall_us - working_us()); }

const Phase* Program::phase(PhaseKind kind) const {
  const auto found = std::ranges::find(phases, kind, &Phase::kind);
  return found == phases.end() ? nullptr : &*found;
}

const Process& Program::main_process() const {
  static const Process none;
  const auto weight = [](const Process& process) {
    return std::pair(!process.gpu.name.empty(), !process.kokkos_version.empty());
  };
  return processes.empty() ? none : *std::ranges::max_element(processes, {}, weight);
}

bool has_enough_steps(Index steps, Index steps_of_other) {
  constexpr Index many_steps = 30;
  return steps >= std::min(many_steps, steps_of_other / 2);
}

}  // namespace study
