#include "bench/analysis/rules/slowest_process.hpp"

#include <numeric>

#include "bench/base/lists.hpp"

namespace study {
namespace {

void find_the_cause(SlowestProcess& slowest, const Program& program) {
  std::map<std::string, std::pair<double, double>> times;  // its own, and the mean
  const auto count = static_cast<double>(program.processes.size());
  for (const Process& process : program.processes) {
    for (const Kernel& kernel : process.work.kernels) {
      times[kernel.name].first += &process == slowest.process ? kernel.total_us : 0;
      times[kernel.name].second += kernel.total_us / count;
    }
  }
  times[""] = {slowest.own_us - slowest.process->work.activity.kernel_us,
               slowest.mean_us - program.work.activity.kernel_us / count};
  const auto cause = std::ranges::max_element(
      times, {}, [](const auto& each) { return each.second.first - each.second.second; });
  slowest.kernel = cause->first;
  std::tie(slowest.kernel_us, slowest.kernel_mean_us) = cause->second;
}

}  // namespace

std::optional<SlowestProcess> slowest_process(const Program& program) {
  const auto count = static_cast<double>(program.processes.size());
  if (count < 2 || program.overlap < count) return std::nullopt;
  // Where no call of MPI's was seen, any pause may be a wait for another process.
  const bool are_waits_known = program.work.activity.mpi_us > 0;
  const auto own_us = mapped(program.processes, [&](const Process& each) {
    const Activity& activity = each.work.activity;
    return activity.working_us() - (are_waits_known ? activity.mpi_us : activity.idle_us);
  });
  const auto most = std::ranges::max_element(own_us);
  SlowestProcess slowest{&program.processes[most - own_us.begin()], *most,
                         std::reduce(own_us.begin(), own_us.end()) / count,
                         std::ranges::min(own_us)};
  find_the_cause(slowest, program);
  return slowest;
}

}  // namespace study
