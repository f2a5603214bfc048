#include "bench/results/trace/trace_joining.hpp"

#include <algorithm>
#include <set>
#include <tuple>

#include "bench/base/error.hpp"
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

template <class T, class Key>
std::vector<T> summed(const std::vector<T>& items, const Key& key) {
  return mapped(grouped(items, key), [](const std::vector<T>& group) {
    T sum = group.front();
    for (std::size_t i = 1; i < group.size(); ++i) add_to(sum, group[i]);
    return sum;
  });
}

void add_to(Kernel& sum, const Kernel& more) {
  if (sum.region != more.region) sum.region.clear();
  if (sum.device != more.device) sum.device.reset();
  if (!sum.counters) sum.counters = more.counters;  // only one rank is counted
  sum.launches += more.launches;
  sum.total_us += more.total_us;
  sum.chained += more.chained;
  sum.chained_us += more.chained_us;
  append(sum.back_to_back, more.back_to_back);
  sum.back_to_back = summed(sum.back_to_back, [](const BackToBack& launches) {
    return std::pair(launches.longest_us, launches.pause_us);
  });
  append(sum.shapes, more.shapes);
  sum.shapes = summed(sum.shapes, [](const KernelShape& shape) {
    return std::pair(shape.launch.grid, shape.launch.block);
  });
}

void add_to(TracedWork& sum, const TracedWork& more) {
  sum.activity.kernel_us += more.activity.kernel_us;
  sum.activity.transfer_us += more.activity.transfer_us;
  sum.activity.idle_us += more.activity.idle_us;
  append(sum.kernels, more.kernels);
  append(sum.operations, more.operations);
  append(sum.regions, more.regions);
}

TracedWork summed_work(const TracedWork& all, bool within_a_process) {
  const auto kernel_key = [&](const Kernel& each) {
    return std::tuple(each.name, each.region, within_a_process ? each.device : std::nullopt);
  };
  const auto operation_key = [](const Operation& each) {
    return std::tuple(each.kind, each.name, each.region, each.after);
  };
  return {all.activity, summed(all.kernels, kernel_key), summed(all.operations, operation_key),
          summed(all.regions, [](const Region& each) { return each.name; })};
}

double overlap_of(const std::vector<Process>& processes) {
  // Ranks start and end a little apart, and their nodes' clocks may differ.
  std::set<int> ranks;
  for (const Process& process : processes) {
    if (process.ranks > 1) ranks.insert(process.rank);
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

// Without a name of the job, only files that lie far apart in time can be told.
bool are_of_one_run(const Trace& one, const Trace& other) {
  constexpr double most_clock_error_s = 60;
  if (one.context.job != other.context.job) return false;
  const Process& first = one.programs.front().main_process();
  const Process& second = other.programs.front().main_process();
  return !one.context.job.empty() || first.started_s == 0 || second.started_s == 0 ||
         std::max(first.started_s, second.started_s) <=
             std::min(first.ended_s, second.ended_s) + most_clock_error_s;
}

TraceFile joined(const std::vector<TraceFile>& ranks) {
  TraceFile all = ranks.front();
  Program& program = all.trace.programs.front();
  program.processes.clear();
  std::map<int, std::string> files;
  for (const auto& [name, trace, kernels] : ranks) {
    const auto [earlier, is_new] = files.emplace(trace.context.rank.index, name);
    if (!is_new)
      throw BadInput("{} and {} both hold rank {}; give the files of one run", earlier->second,
                     name, earlier->first);
    if (!are_of_one_run(ranks.front().trace, trace))
      throw BadInput("{} and {} are ranks of different runs; give the files of one run",
                     ranks.front().name, name);
    const Program& own = trace.programs.front();
    all.trace.complete &= trace.complete;
    program.exit = std::max(program.exit, own.exit);
    program.traced_wall_us = std::max(program.traced_wall_us, own.traced_wall_us);
    append(program.processes, own.processes);
  }
  all.trace.context.rank = {};
  all.trace.context.job.clear();
  sum_processes(program);
  return all;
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

TracedWork without_duplicates(const TracedWork& work) { return summed_work(work, true); }

void sum_processes(Program& program) {
  std::ranges::stable_sort(program.processes, {}, &Process::rank);
  TracedWork all;
  program.loop.reset();
  for (const Process& process : program.processes) {
    add_to(all, process.work);
    if (process.loop && (!program.loop || process.loop->total_us > program.loop->total_us))
      program.loop = process.loop;
  }
  if (program.loop) {
    // Only the processes keep their sample of the steps.
    program.loop->step_numbers.clear();
    program.loop->step_times_us.clear();
  }
  program.work = summed_work(all, false);
  program.overlap = overlap_of(program.processes);
  sum_phases(program);
}

void sum_phases(Program& program) {
  std::map<PhaseKind, Phase> sums;
  for (const Process& process : program.processes) {
    for (const Phase& phase : process.phases) {
      Phase& sum = sums.try_emplace(phase.kind, Phase{phase.kind}).first->second;
      sum.total_us = std::max(sum.total_us, phase.total_us);
      add_to(sum.work, phase.work);
    }
  }
  program.phases = mapped(sums, [](const auto& each) {
    return Phase{each.first, each.second.total_us, summed_work(each.second.work, false)};
  });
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
  return summed(work.kernels, [](const Kernel& kernel) { return kernel.name; });
}

std::vector<TraceFile> with_ranks_joined(const std::vector<TraceFile>& files) {
  const auto run_of = [&](const TraceFile& file) {
    const int ranks = file.trace.has_two_versions() ? 1 : file.trace.context.rank.count;
    return std::tuple(ranks, file.trace.programs.front().command,
                      ranks > 1 ? 0 : &file - files.data());
  };
  return mapped(grouped(files, run_of), [](const std::vector<TraceFile>& run) {
    return run.size() == 1 ? run.front() : joined(run);
  });
}

}  // namespace study
