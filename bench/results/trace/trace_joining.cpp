#include "bench/results/trace/trace_joining.hpp"

#include <algorithm>
#include <set>
#include <tuple>

#include "bench/base/lists.hpp"

namespace study {
namespace {

void add_to(KernelShape& sum, const KernelShape& more) {
  sum.launch.count += more.launch.count;
  sum.total_us += more.total_us;
}

void add_to(BackToBack& sum, const BackToBack& more) {
  sum.count += more.count;
  sum.total_us += more.total_us;
}

void add_to(Region& sum, const Region& more) {
  sum.count += more.count;
  sum.total_us += more.total_us;
  sum.kernel_us += more.kernel_us;
  sum.idle_us += more.idle_us;
}

void add_to(Kernel& sum, const Kernel& more);

// In the order in which the keys first appear.
template <class T, class Key>
std::vector<T> summed(const std::vector<const std::vector<T>*>& lists, const Key& key) {
  std::vector<T> sums;
  std::map<decltype(key(sums.front())), std::size_t> places;
  for (const std::vector<T>* list : lists) {
    for (const T& item : *list) {
      const auto [found, is_new] = places.try_emplace(key(item), sums.size());
      is_new ? sums.push_back(item) : add_to(sums[found->second], item);
    }
  }
  return sums;
}

void add_to(Kernel& sum, const Kernel& more) {
  if (sum.region != more.region) sum.region.clear();
  if (sum.device != more.device) sum.device.reset();
  if (!sum.counters) sum.counters = more.counters;  // only one rank is counted
  sum.launches += more.launches;
  sum.total_us += more.total_us;
  sum.chained += more.chained;
  sum.chained_us += more.chained_us;
  sum.back_to_back = summed<BackToBack>(
      {&sum.back_to_back, &more.back_to_back},
      [](const BackToBack& launches) { return std::pair(launches.longest_us, launches.pause_us); });
  sum.shapes = summed<KernelShape>({&sum.shapes, &more.shapes}, [](const KernelShape& shape) {
    return std::pair(shape.launch.grid, shape.launch.block);
  });
  // Ranks with parts of different sizes could each add shapes of their own.
  constexpr std::size_t most_shapes = 64;
  sum.shapes = at_most(most_shapes, std::move(sum.shapes));
}

TracedWork summed_work(const std::vector<const TracedWork*>& all, bool within_a_process) {
  const auto kernel_key = [&](const Kernel& each) {
    return std::tuple(each.name, each.region, within_a_process ? each.device : std::nullopt);
  };
  const auto operation_key = [](const Operation& each) {
    return std::tuple(each.kind, each.name, each.region, each.after);
  };
  const auto lists = [&](auto member) {
    return mapped(all, [&](const TracedWork* work) { return &(work->*member); });
  };
  Activity sum;
  for (const TracedWork* work : all) {
    const auto [kernel_us, transfer_us, idle_us, mpi_us] = work->activity;
    sum = {sum.kernel_us + kernel_us, sum.transfer_us + transfer_us, sum.idle_us + idle_us,
           sum.mpi_us + mpi_us};
  }
  return {sum, summed(lists(&TracedWork::kernels), kernel_key),
          summed(lists(&TracedWork::operations), operation_key),
          summed(lists(&TracedWork::regions), [](const Region& each) { return each.name; })};
}

double overlap_of(const std::vector<Process>& processes) {
  // Ranks start and end a little apart, and their nodes' clocks may differ.
  std::set<std::pair<int, std::optional<int>>> ranks;
  for (const Process& process : processes) {
    if (process.ranks > 1) ranks.emplace(process.rank, process.gpu_number);
  }
  if (!ranks.empty() && ranks.size() == processes.size()) return static_cast<double>(ranks.size());
  std::multiset<std::pair<double, double>> lives;
  for (const Process& process : processes) {
    // One that only waits for its child takes no share of the clock.
    if (process.work.activity.kernel_us > 0) lives.emplace(process.started_s, process.ended_s);
  }
  double sum = 0;
  double covered = 0;
  double until = 0;
  for (const auto& [start, end] : lives) {
    sum += std::max(0.0, end - start);
    covered += std::max(0.0, end - std::max(start, until));
    until = std::max(until, end);
  }
  return covered > 0 ? std::max(1.0, sum / covered) : 1;
}

}  // namespace

void add_to(Operation& sum, const Operation& more) {
  sum.count += more.count;
  // What many processes each do once is still no loop.
  sum.repeats = std::max(sum.repeats, more.repeats);
  sum.bytes += more.bytes;
  sum.pageable_bytes += more.pageable_bytes;
  sum.host_us += more.host_us;
  sum.gpu_us += more.gpu_us;
  sum.idle_us += more.idle_us;
}

TracedWork without_duplicates(const TracedWork& work) { return summed_work({&work}, true); }

void sum_processes(Program& program) {
  std::ranges::stable_sort(program.processes, {}, &Process::rank);
  program.loop.reset();
  for (const Process& process : program.processes) {
    if (process.loop && (!program.loop || process.loop->total_us > program.loop->total_us))
      program.loop = process.loop;
  }
  if (program.loop) {
    // Only the processes keep their sample of the steps.
    program.loop->step_numbers.clear();
    program.loop->step_times_us.clear();
  }
  program.work =
      summed_work(mapped(program.processes, [](const Process& each) { return &each.work; }), false);
  program.overlap = overlap_of(program.processes);
  sum_phases(program);
}

void sum_phases(Program& program) {
  std::map<PhaseKind, std::vector<const Phase*>> by_kind;
  for (const Process& process : program.processes) {
    for (const Phase& phase : process.phases) by_kind[phase.kind].push_back(&phase);
  }
  program.phases = mapped(by_kind, [](const auto& each) {
    const auto& [kind, phases] = each;
    return Phase{kind, std::ranges::max(mapped(phases, &Phase::total_us)),
                 summed_work(mapped(phases, [](const Phase* one) { return &one->work; }), false)};
  });
}

void condense(Program& program) {
  constexpr std::size_t most_in_full = 64;
  if (program.processes.size() <= most_in_full) return;
  program.is_condensed = true;
  const auto thin_out = [](TracedWork& work, bool is_judged) {
    const auto times =
        mapped(is_judged ? kernels_by_name(work) : std::vector<Kernel>{}, [](const Kernel& each) {
          return Kernel{.name = each.name,
                        .author = each.author,
                        .on_gpu = each.on_gpu,
                        .launches = each.launches,
                        .total_us = each.total_us};
        });
    work = {work.activity, times};
  };
  for (Process& process : program.processes) {
    thin_out(process.work, process.phases.empty());
    for (Phase& phase : process.phases) thin_out(phase.work, phase.kind == PhaseKind::loop);
  }
}

Program narrowed_to(PhaseKind kind, const Program& program) {
  const Phase* phase = program.phase(kind);
  if (phase == nullptr) return program;
  const bool is_loop = kind == PhaseKind::loop;
  Program part{.role = program.role,
               .command = program.command,
               .exit = program.exit,
               .wall_samples = is_loop ? program.loop_samples : Samples{},
               .traced_wall_us = phase->total_us,
               .overlap = program.overlap,
               .work = phase->work,
               .loop = is_loop ? program.loop : std::nullopt};
  for (const Process& process : program.processes) {
    const auto own = std::ranges::find(process.phases, kind, &Phase::kind);
    if (own == process.phases.end()) continue;
    Process& kept = part.processes.emplace_back(process);
    kept.work = own->work;
    kept.phases.clear();
  }
  // Only processes that run side by side share a loop.
  if (is_loop) part.overlap = std::max(1.0, static_cast<double>(part.processes.size()));
  return part;
}

std::vector<Kernel> kernels_by_name(const TracedWork& work) {
  return summed<Kernel>({&work.kernels}, [](const Kernel& kernel) { return kernel.name; });
}

}  // namespace study
