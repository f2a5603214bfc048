#include "bench/analysis/gates/trace_comparison.hpp"

#include <algorithm>
#include <cmath>

#include "bench/analysis/program/verdict.hpp"
#include "bench/analysis/suite/caveats.hpp"
#include "bench/base/lists.hpp"
#include "bench/base/text.hpp"
#include "bench/results/trace/trace_joining.hpp"

namespace study {
namespace {

constexpr double least_judged_share = 0.05;

// A trace is one run, so the allowance is all of its interval.
std::optional<Shift> shift_of(double before_us, double after_us, double allowance) {
  if (!(before_us > 0 && after_us > 0)) return std::nullopt;
  const Ratio ratio = quotient(median_estimate({after_us, after_us}),
                               median_estimate({before_us, before_us}), {allowance, allowance});
  return Shift{ratio, ratio.value * std::exp(-allowance)};
}

// The host sets the pace of whatever is not a kernel.
double allowance_for(const Program& program, double total_us) {
  if (!program.used_gpu()) return between_cpu_runs;
  const double kernel_us = program.on_the_clock(program.work.activity.kernel_us);
  return between_gpu_runs +
         between_hosts * std::clamp(1 - kernel_us / std::max(total_us, 1.0), 0.0, 1.0);
}

// Of the rounds if both have some, and else of the one traced run. `factor` scales the new times.
TimeChange change_of(const char* name, const Program& before, const Program& after, double factor,
                     double slack_us) {
  const bool has_rounds = !before.wall_samples.empty() && !after.wall_samples.empty();
  const auto time_us = [&](const Program& each) {
    return has_rounds ? each.run_us() : std::max(each.traced_wall_us, each.working_us());
  };
  const double then_us = time_us(before);
  // Rounds show the host's noise in their own spread, so it needs no large allowance as well.
  constexpr double most_between_rounds = 0.05;
  const double allowed =
      has_rounds ? std::min(most_between_rounds, allowance_for(before, then_us))
                 : allowance_for(before, then_us) + std::log1p(slack_us / std::max(then_us, 1.0));
  const auto scaled = mapped(after.wall_samples, [&](double us) { return factor * us; });
  return {name, false, then_us, factor * time_us(after),
          has_rounds ? shift_between(before.wall_samples, scaled, {allowed, allowed})
                     : shift_of(then_us, factor * time_us(after), allowed)};
}

TimeChange whole_run_change(const Program& before, const Program& after) {
  // The start of a process, and above all of CUDA, varies by this much from run to run.
  constexpr double gpu_start_us = 5e5;
  constexpr double cpu_start_us = 1e5;
  return change_of("the whole run", before, after, 1,
                   before.used_gpu() ? gpu_start_us : cpu_start_us);
}

TimeChange working_change(const Program& before, const Program& after) {
  return {"the working time", false, before.working_us(), after.working_us(),
          shift_of(before.working_us(), after.working_us(),
                   allowance_for(before, before.working_us()))};
}

std::string launch_change(const Kernel& before, const Kernel& after) {
  Names changes;
  const auto add = [&](const char* what, const auto& then, const auto& now) {
    if (then != now) changes.push_back(fmt::format("{} {} -> {}", what, then, now));
  };
  add("launches", before.launches, after.launches);
  if (const auto* then = main_shape(before), *now = main_shape(after);
      then != nullptr && now != nullptr) {
    add("block", block_text(then->launch.block), block_text(now->launch.block));
    add("registers", then->launch.registers, now->launch.registers);
  }
  return join(changes, ", ");
}

std::vector<TimeChange> kernel_changes(const Program& before, const Program& after, double factor) {
  std::map<std::string, std::pair<Kernel, Kernel>> by_name;
  for (const Kernel& kernel : kernels_by_name(before.work)) by_name[kernel.name].first = kernel;
  for (const Kernel& kernel : kernels_by_name(after.work)) by_name[kernel.name].second = kernel;
  auto changes = mapped(by_name, [&](const auto& entry) {
    const auto& [then, now] = entry.second;
    TimeChange change{entry.first, true, before.on_the_clock(then.total_us),
                      factor * after.on_the_clock(now.total_us)};
    const double jitter =
        timer_jitter_us * static_cast<double>(then.launches) / std::max(then.total_us, 1.0);
    change.shift = shift_of(change.before_us, change.after_us,
                            (then.on_gpu ? between_gpu_runs : between_cpu_runs) + jitter);
    change.is_judged =
        std::max(change.before_us, change.after_us) >= least_judged_share * before.working_us();
    if (change.shift) change.launch_change = launch_change(then, now);
    return change;
  });
  std::ranges::stable_sort(changes, std::greater{}, [](const TimeChange& change) {
    return std::abs(change.after_us - change.before_us);
  });
  return changes;
}

double launches_a_step(const std::string& name, const Program& program) {
  double launches = 0;
  for (const Kernel& kernel : program.work.kernels)
    launches += kernel.name == name ? static_cast<double>(kernel.launches) : 0;
  return launches / static_cast<double>(program.loop ? program.loop->steps : 1);
}

// Less work of one kind can hide a loss in another, and a renamed kernel has no time to be held to.
Names differences_in_work(const Program& before, const Program& after,
                          const std::vector<TimeChange>& changes) {
  if (before.loop && after.loop && !have_the_same_steps(*before.loop, *after.loop))
    return {fmt::format("the steps went from {} to {}", before.loop->steps, after.loop->steps)};
  Names found;
  if (before.processes.size() != after.processes.size() && !before.processes.empty() &&
      !after.processes.empty())
    found.push_back(fmt::format("the number of processes went from {} to {}",
                                before.processes.size(), after.processes.size()));
  for (const TimeChange& change : changes) {
    if (!change.is_kernel || !change.is_judged) continue;
    const std::string name = shortened(change.name, 80);
    const double factor =
        launches_a_step(change.name, after) / launches_a_step(change.name, before);
    if (!change.shift) {
      found.push_back(
          fmt::format("only the {} trace has '{}'", change.before_us > 0 ? "old" : "new", name));
    } else if (std::max(factor, 1 / factor) > same_launches_within) {
      found.push_back(fmt::format("'{}' is launched {} as often", name, ratio_text(factor)));
    }
  }
  return found;
}

Caveats doubts_between(const Program& before, const Program& after,
                       const std::vector<TimeChange>& changes) {
  Caveats doubts;
  if (std::ranges::none_of(changes,
                           [](const TimeChange& each) { return each.is_kernel && each.shift; })) {
    doubts.push_back(
        {Doubt::no_baseline, "the traces share no kernel, so they may not be of one program"});
  } else {
    for (const std::string& evidence : with_rest_counted(
             differences_in_work(before, after, changes), 3, "{} more kernels differ"))
      doubts.push_back({Doubt::different_work, evidence});
  }
  if (before.main_process().gpu.name != after.main_process().gpu.name)
    doubts.push_back({Doubt::other_gpu,
                      "the processors differ, so a change of time says little of the software"});
  return doubts;
}

}  // namespace

std::size_t compared_program(const Trace& trace, const Trace& other) {
  return other.programs.back().role == Role::native ? 0 : trace.programs.size() - 1;
}

TraceComparison compare_traces(const TraceAnalysis& before, const TraceAnalysis& after) {
  const std::size_t old_one = compared_program(before.trace, after.trace);
  const std::size_t new_one = compared_program(after.trace, before.trace);
  const Program& then = before.listed[old_one];
  const Program& now = after.listed[new_one];
  // A trace without phases has only its whole run to set against the other.
  const bool by_loops = !then.phases.empty() && !now.phases.empty();
  const Program& judged_then = by_loops ? before.judged[old_one] : then;
  const Program& judged_now = by_loops ? after.judged[new_one] : now;
  const double factor = steps_factor(judged_then, judged_now);
  const bool ended_well = then.exit == 0 && now.exit == 0;

  TraceComparison comparison{&before, &after};
  if (ended_well && before.kernels.empty())
    comparison.changes = {
        by_loops ? change_of(then.loop || now.loop ? "the time loop" : "the working time",
                             judged_then, judged_now, factor, 0)
                 : working_change(then, now),
        whole_run_change(then, now)};
  for (TimeChange& change : kernel_changes(judged_then, judged_now, factor)) {
    // Whoever names a kernel wants it judged, however small it is.
    change.is_judged = ended_well && (change.is_judged || !before.kernels.empty());
    comparison.changes.push_back(change);
  }
  comparison.doubts = doubts_between(judged_then, judged_now, comparison.changes);
  comparison.warnings =
      mapped(comparison.doubts, [](const Caveat& each) { return caveat_sentence(each); });
  comparison.is_of_whole_runs = then.phases.empty() != now.phases.empty();
  for (const auto& [analysis, file] : {std::pair{&before, "old file: "}, {&after, "new file: "}}) {
    for (const Caveat& caveat : analysis->derived.caveats) {
      comparison.doubts.push_back({caveat.id, file + caveat.evidence});
      comparison.warnings.push_back(file + caveat_sentence(caveat));
    }
  }
  return comparison;
}

}  // namespace study
