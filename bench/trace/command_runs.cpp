#include "bench/trace/command_runs.hpp"

#include <sys/mman.h>
#include <sys/wait.h>

#include <chrono>

#include "bench/base/ending.hpp"
#include "bench/base/error.hpp"
#include "bench/base/lists.hpp"
#include "bench/base/progress.hpp"
#include "bench/base/text.hpp"
#include "bench/results/trace/trace_joining.hpp"
#include "bench/trace/code/kernel_code.hpp"
#include "bench/trace/part_watcher.hpp"

namespace study {
namespace {

std::string end_of(const Descriptor& file) {
  constexpr off_t most = 4096;
  std::string text(most, '\0');
  const off_t start = std::max<off_t>(0, lseek(file.get(), 0, SEEK_END) - most);
  text.resize(std::max<ssize_t>(0, pread(file.get(), text.data(), most, start)));
  return text;
}

void adopt(Program& program, std::vector<Process> processes, double wall_us) {
  program.traced_wall_us = wall_us;
  program.processes = std::move(processes);
  sum_processes(program);
}

}  // namespace

CommandRuns::CommandRuns(const ProgramRunner& runner, const TraceSettings& settings, Traced& traced,
                         Program& program, Names words, std::string subject)
    : runner_(runner),
      settings_(settings),
      traced_(traced),
      program_(program),
      words_(std::move(words)),
      subject_(std::move(subject)),
      found_{.choice = {settings.region, settings.steps}} {}

bool CommandRuns::scout(ReplayedInput& input) {
  const Collection collection = collect({.ends_once_settled = settings_.steps > 0});
  PartWatcher watcher(collection,
                      [&](const auto& parts, RunClock clock) { keep_unfinished(parts, clock); });
  const Ran ran = run_quietly(input, collection.variables(), [&] { watcher.look(); });
  auto parts = std::move(watcher).last_parts();
  read_kernel_arguments(parts);
  found_ = divide_run(parts, found_.choice, ran.clock);
  // It stands in for the traced run, if a time limit or a failure comes first.
  adopt(program_, found_.processes, ran.clock.wall_us);
  if (program_.used_gpu()) program_.code_problem = "the run that reads it was not reached";
  keep_unfinished();
  // The ranks end at different steps here, which their launcher takes for a failure.
  const bool was_stopped = std::ranges::any_of(parts, &ProcessPart::was_stopped);
  if ((was_stopped && ran.ended.interruption == 0) || take_ending(ran)) return true;
  traced_.failure += ", in the run that finds the time loop";
  return false;
}

bool CommandRuns::time(ReplayedInput& input) {
  const Collection collection = collect({.records = false, .processes = found_.marks});
  const Ran ran =
      run_quietly(input, collection.variables(found_.has_marks_on_gpu, found_.has_marks_on_cpu),
                  [&] { collection.restore(); });
  if (!take_ending(ran)) return false;
  program_.wall_samples.push_back(ran.ended.wall_us);
  program_.failed_rounds += collection.has_a_failure() ? 1 : 0;
  if (const auto step_us = collection.step_us(); step_us > 0)
    steps_us_.push_back(step_us.value_or(0));
  return true;
}

bool CommandRuns::count(ReplayedInput& input) {
  if (!settings_.with_counters) return true;
  keep_unfinished();
  if (program_.used_gpu()) notice("counting the large kernels of {} with Nsight Compute", subject_);
  counts_ = count_kernels(runner_, settings_, words_, input, program_);
  return counts_->interruption == 0 || take_ending({{.interruption = counts_->interruption}});
}

bool CommandRuns::trace(int input) {
  Orders orders{.keeps_timeline = settings_.with_timeline, .keeps_code = true};
  for (const ProcessMarks& each : found_.marks) {
    if (each.ends_at_last)
      orders.processes.push_back({each.program, each.rank, {each.marks.back()}, true});
  }
  const Collection collection = collect(orders);
  PartWatcher watcher(collection,
                      [&](const auto& parts, RunClock clock) { keep_unfinished(parts, clock); });
  const Ran ran =
      run({words_, collection.variables(), input, settings_.program_output, STDERR_FILENO},
          [&] { watcher.look(); });
  auto parts = std::move(watcher).last_parts();
  program_.code_problem = read_kernel_code(runner_, collection.folder(), parts);
  const bool had_a_loop = !found_.choice.known.empty();
  found_ = divide_run(parts, found_.choice, ran.clock);
  for (ProcessPart& part : parts) {
    traced_.trace.complete &= part.process.complete && part.process.problem.empty();
    if (settings_.with_timeline)
      traced_.timelines.push_back({program_.role, part.process, std::move(part.timeline)});
  }
  traced_.trace.complete &= ran.ended.interruption == 0 && !WIFSIGNALED(ran.ended.wait_status);
  parts.clear();
  adopt(program_, found_.processes, ran.ended.wall_us);
  if (counts_) add_counts(program_, *counts_);
  // The rounds' times count only if each has one, and if this run found the same kind of phase.
  if (steps_us_.size() == program_.wall_samples.size() && program_.loop.has_value() == had_a_loop) {
    const double steps = program_.loop ? static_cast<double>(program_.loop->steps) : 1;
    program_.loop_samples = mapped(steps_us_, [&](double step_us) { return steps * step_us; });
  }
  return take_ending(ran);
}

void CommandRuns::keep_unfinished(const std::vector<ProcessPart>& parts, RunClock clock) const {
  if (!settings_.keep_unfinished) return;
  Trace trace = traced_.trace;
  trace.complete = false;
  if (!parts.empty())
    adopt(trace.programs.at(&program_ - traced_.trace.programs.data()),
          divide_run(parts, found_.choice, clock).processes, clock.wall_us);
  if (!trace.has_two_versions()) set_role(trace.programs.front());
  try {
    settings_.keep_unfinished(trace);
  } catch (const std::exception&) {
    return;  // The last save tries again, and says why if it fails too.
  }
}

Collection CommandRuns::collect(const Orders& orders) const {
  return {settings_.collector, settings_.parts_parent, orders};
}

// A job that is killed must leave its own trace, and not an earlier one under the same name.
CommandRuns::Ran CommandRuns::run(Invocation invocation, const std::function<void()>& watch) const {
  // Before the job starts, since a file that appears during its rm -rf would make that fail.
  if (program_.traced_wall_us == 0) keep_unfinished();
  invocation.watch = [&] {
    watch();
    return true;
  };
  const std::chrono::nanoseconds start = std::chrono::system_clock::now().time_since_epoch();
  const Ended ended = runner_.run(invocation);
  return {ended, {static_cast<Nanoseconds>(start.count()), ended.wall_us}};
}

// Its output is kept only to say why it failed, since the traced run shows the same.
CommandRuns::Ran CommandRuns::run_quietly(ReplayedInput& input, const Variables& variables,
                                          const std::function<void()>& watch) const {
  const Descriptor output(memfd_create("output", MFD_CLOEXEC));
  Ran ran;
  input.serve([&](int served) {
    ran = run({words_, variables, served, output.get(), output.get()}, watch);
  });
  ran.last_words = last_words(end_of(output));
  constexpr int cannot_execute = 126;
  constexpr int not_found = 127;
  if (ran.ended.exit() == cannot_execute || ran.ended.exit() == not_found)
    throw BadInput("{} was not found, or cannot be run{}", subject_, aside(ran.last_words));
  return ran;
}

bool CommandRuns::take_ending(const Ran& ran) {
  const Ended& ended = ran.ended;
  program_.exit = ended.exit();
  traced_.interruption = ended.interruption;
  if (ended.interruption != 0) {
    traced_.trace.complete = false;
    traced_.failure = "interrupted";
  } else if (WIFSIGNALED(ended.wait_status)) {
    traced_.failure = fmt::format("{} failed: {}{}", subject_, describe_ending(ended.wait_status),
                                  aside(ran.last_words));
  } else if (program_.exit != 0) {
    traced_.failure =
        fmt::format("{} exited with status {}{}", subject_, program_.exit, aside(ran.last_words));
  }
  return ended.is_a_time();
}

}  // namespace study
