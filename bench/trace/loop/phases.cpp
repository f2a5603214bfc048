#include "bench/trace/loop/phases.hpp"

#include <deque>

#include "bench/base/lists.hpp"
#include "bench/base/statistics.hpp"
#include "bench/trace/loop/amounts.hpp"

namespace study {
namespace {

constexpr std::size_t most_step_times = 64;

Phase phase_of(PhaseKind kind, TracedWork work, double total_us) {
  for (Kernel& kernel : work.kernels) kernel.symbol.clear();  // the whole run's entry has it
  return {kind, std::max(0.0, total_us), std::move(work)};
}

Loop described(const FoundLoop& found, const ProcessLoop& own, double total_us) {
  Loop loop{.steps = found.steps(),
            .total_us = total_us,
            .step_us = total_us / static_cast<double>(found.steps()),
            .found_by = own.has_the_region ? FoundBy::region : FoundBy::launches,
            .kernel = found.marker->name,
            .set_aside = own.part.was_stopped ? 0 : found.marker->count - found.steps(),
            .was_stopped = own.part.was_stopped};
  for (const FoundLoop& other : own.loops.others)
    loop.others.push_back(
        {other.marker->name, other.marker->count,
         work_between(own.part, other.marker->first(), other.end).activity.working_us(),
         other.end < own.begin ? PhaseKind::set_up : PhaseKind::ending});
  std::vector<std::pair<Index, double>> steps;
  for (const auto& [number, time_us] : found.marker->intervals_us()) {
    if (number >= found.first && number < found.last)
      steps.emplace_back(number - found.first + 1, time_us);
  }
  if (!steps.empty())
    loop.step_us = median(mapped(steps, [](const auto& each) { return each.second; }));
  const std::size_t kept = std::min(steps.size(), most_step_times);
  for (std::size_t i = 0; i < kept; ++i) {
    const auto [number, time_us] = steps[i * steps.size() / kept];
    loop.step_numbers.push_back(number);
    loop.step_times_us.push_back(time_us);
  }
  return loop;
}

void divide(Process& process, const ProcessLoop& own, RunClock clock) {
  const auto& loop = own.loops.time_loop;
  const auto since_start = [&](Nanoseconds time) {
    return microseconds(time - std::min(time, clock.start));
  };
  const auto add = [&](PhaseKind kind, Position from, Position to, double total_us) {
    process.phases.push_back(
        phase_of(kind, work_between(own.part, from, to, process.gpu_number), total_us));
  };
  const Position warm_up = loop ? loop->marker->first() : own.begin;
  const double set_up_us = since_start(loop ? loop->marker->starts.at(1) : own.start);
  TracedWork judged = work_between(own.part, own.begin, own.end, process.gpu_number);
  const double judged_us = judged.activity.working_us();
  add(PhaseKind::set_up, 0, warm_up - 1, set_up_us);
  if (warm_up < own.begin)
    add(PhaseKind::first_steps, warm_up, own.begin - 1, since_start(own.start) - set_up_us);
  process.phases.push_back(phase_of(PhaseKind::loop, std::move(judged), judged_us));
  add(PhaseKind::ending, own.end + 1, last_position,
      clock.wall_us - since_start(own.start) - judged_us);
  if (loop) process.loop = described(*loop, own, judged_us);
}

// Ranks share a loop whatever their nodes' clocks say.
bool run_side_by_side(const ProcessLoop& own, const ProcessLoop& main) {
  const auto lasts_until = [](const ProcessLoop& one, const ProcessLoop& other) {
    return other.start <= one.start ||
           microseconds(other.start - one.start) <= one.judged.activity.working_us();
  };
  return !own.eligible.empty() &&
         (own.part.process.ranks > 1 || (lasts_until(own, main) && lasts_until(main, own)));
}

// One for each GPU that it ran kernels on.
std::vector<Process> processes_of(const ProcessLoop& own) {
  const std::vector<int> gpus = gpus_of(own.part);
  std::vector<Process> all;
  for (std::size_t i = 0; i == 0 || i < gpus.size(); ++i) {
    Process& process = all.emplace_back(own.part.process);
    if (gpus.size() > 1) process.gpu_number = gpus[i];
    if (i < gpus.size() && gpus[i] < std::ssize(own.part.gpus))
      process.gpu = own.part.gpus[gpus[i]];
    if (i > 0) process.dropped_records = process.unnamed_records = 0;
    process.work = whole_work(own.part, process.gpu_number);
  }
  std::ranges::sort(all, {}, &Process::gpu_number);
  return all;
}

bool has_a_part_in_the_loop(const Process& process, const ProcessLoop& own) {
  return !process.gpu_number ||
         work_between(own.part, own.begin, own.end, process.gpu_number).activity.kernel_us > 0;
}

void prepare_later_runs(DividedRun& run, const ProcessLoop& own) {
  const ProcessMarks& marks = run.marks.emplace_back(marks_of(own, run.choice.steps));
  if (const auto& loop = own.loops.time_loop)
    run.choice.known[{marks.program, marks.rank}] = {loop->marker->name, loop->marker->region,
                                                     loop->first};
  for (const Recurrence* each : own.eligible) {
    if (contains(mapped(marks.marks, &LaunchMark::marker), each->marker))
      (each->on_gpu ? run.has_marks_on_gpu : run.has_marks_on_cpu) = true;
  }
}

}  // namespace

DividedRun divide_run(const std::vector<ProcessPart>& parts, const LoopChoice& choice,
                      RunClock clock) {
  DividedRun run{.choice = {choice.region, choice.steps}};
  std::deque<ProcessLoop> all;
  for (const ProcessPart& part : parts) all.emplace_back(part, choice);
  if (all.empty()) return run;
  const ProcessLoop& main = *std::ranges::max_element(all, {}, [](const ProcessLoop& each) {
    return std::tuple(each.has_the_region, each.loops.time_loop.has_value(),
                      each.judged.activity.kernel_us);
  });
  run.has_the_region = main.has_the_region;
  for (const ProcessLoop& own : all) {
    const bool shares_the_loop = run_side_by_side(own, main);
    if (shares_the_loop) prepare_later_runs(run, own);
    for (Process& process : processes_of(own)) {
      if (shares_the_loop && has_a_part_in_the_loop(process, own)) {
        divide(process, own, clock);
      } else if (!main.eligible.empty()) {
        // A script runs it before or after the process that has the loop.
        const bool is_earlier = process.started_s <= main.part.process.started_s;
        process.phases = {phase_of(is_earlier ? PhaseKind::set_up : PhaseKind::ending,
                                   work_between(own.part, 0, last_position, process.gpu_number),
                                   0)};
      }
      run.processes.push_back(std::move(process));
    }
  }
  return run;
}

}  // namespace study
