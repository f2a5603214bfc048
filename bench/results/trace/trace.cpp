#include "bench/results/trace/trace.hpp"

#include <algorithm>

#include "bench/base/statistics.hpp"

namespace study {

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

}  // namespace study
