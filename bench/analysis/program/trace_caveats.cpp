#include "bench/analysis/program/trace_caveats.hpp"

#include <algorithm>
#include <set>

#include "bench/base/lists.hpp"
#include "bench/base/text.hpp"

namespace study {
namespace {

Index sum_over_processes(const Program& program, Index Process::*count) {
  Index sum = 0;
  for (const Process& process : program.processes) sum += process.*count;
  return sum;
}

void doubt_records(Caveats& caveats, const Program& program, const std::string& subject) {
  const auto add = [&](const std::string& evidence) {
    add_once(caveats, {Doubt::incomplete, evidence});
  };
  for (const Process& process : program.processes) {
    if (!process.problem.empty())
      add(fmt::format("the GPU's work in {} was not recorded: {}", subject, process.problem));
  }
  const Process& main = program.main_process();
  if (main.kokkos_space.find("Cuda") != std::string::npos && !program.used_gpu() &&
      main.problem.empty() && main.complete)
    add(fmt::format(
        "{} runs Kokkos on CUDA, but the GPU gave no records; was study built with CUPTI?",
        subject));
  if (const auto cut = std::ranges::count(program.processes, false, &Process::complete); cut > 0)
    add(fmt::format("{} of {} did not end in order; what was collected until then is here",
                    cut == 1 ? "a process" : fmt::format("{} processes", cut), subject));
  if (const Index dropped = sum_over_processes(program, &Process::dropped_records); dropped > 0)
    add(fmt::format("{} of {} had to be dropped, so its times are too low",
                    counted(dropped, "record"), subject));
}

void doubt_ending(Caveats& caveats, const Program& program, const std::string& subject) {
  constexpr auto rule = "and such a run is never a time";
  const auto failed =
      std::ranges::find_if(program.processes, [](const Process& each) { return each.exit != 0; });
  if (program.exit != 0) {
    caveats.push_back(
        {Doubt::failed, fmt::format("{} exited with status {}, {}", subject, program.exit, rule)});
  } else if (failed != program.processes.end()) {
    caveats.push_back(
        {Doubt::failed, fmt::format("within {}, {} exited with status {}, {}", subject,
                                    shortened(failed->program, 60), failed->exit, rule)});
  } else if (program.failed_rounds > 0) {
    caveats.push_back(
        {Doubt::failed, fmt::format("within {}, a process ended badly in {}, {}", subject,
                                    counted(program.failed_rounds, "round"), rule)});
  }
}

// A loss in any one of them would go unseen.
void doubt_unnamed_kernels(Caveats& caveats, const Program& program, const std::string& subject) {
  constexpr double most_share = 0.05;
  const Phase* loop = program.phase(PhaseKind::loop);
  double all_us = 0;
  double unnamed_us = 0;
  for (const Kernel& kernel : (loop == nullptr ? program.work : loop->work).kernels) {
    all_us += kernel.total_us;
    unnamed_us += kernel.name.starts_with("(others)") ? kernel.total_us : 0;
  }
  if (unnamed_us > most_share * all_us)
    caveats.push_back(
        {Doubt::incomplete,
         fmt::format("{} of the kernels' time in {} is in '(others)', since it has too many names",
                     percent_text(unnamed_us / all_us), subject)});
}

// A Kokkos that loads no tool still shows in its kernels' symbols.
bool has_kokkos_kernels(const Program& program) {
  return std::ranges::any_of(program.work.kernels, [](const Kernel& kernel) {
    return kernel.policy.kind != PolicyKind::none;
  });
}

void doubt_command(Caveats& caveats, const Program& program, const std::string& subject) {
  if (program.traced_wall_us <= 0) return;
  const bool uses_kokkos =
      !program.main_process().kokkos_version.empty() || has_kokkos_kernels(program);
  if (program.processes.empty() && program.work.kernels.empty()) {
    caveats.push_back(
        {Doubt::wrong_commands,
         fmt::format("{} used neither CUDA nor Kokkos, so only its wall clock is known", subject)});
  } else if (!program.processes.empty() && uses_kokkos != (program.role == Role::kokkos)) {
    caveats.push_back(
        {Doubt::wrong_commands, fmt::format("Kokkos is {} by {}; check the two commands",
                                            uses_kokkos ? "used" : "not used", subject)});
  }
}

void doubt_ranks(Caveats& caveats, const Program& program, const Trace& trace) {
  std::set<int> seen;
  int ranks = 0;
  for (const Process& process : program.processes) {
    if (process.ranks > 1) seen.insert(process.rank);
    ranks = std::max(ranks, process.ranks);
  }
  if (trace.context.is_uncounted)
    return caveats.push_back(
        {Doubt::shard, fmt::format("this holds only rank {} of the program; give every rank's file "
                                   "to study report or study merge",
                                   trace.context.rank.index)});
  if (seen.empty() || std::ssize(seen) >= ranks) return;
  caveats.push_back(
      {Doubt::shard, fmt::format("this holds only {} of the {} ranks of {}; {}", seen.size(), ranks,
                                 subject_of(program, trace),
                                 trace.context.rank.count > 1
                                     ? "give every rank's file to study report or study merge"
                                     : "the others used neither model, or are on nodes that the "
                                       "trace did not reach (see docs/trace.md)")});
}

void doubt_mixed_gpus(Caveats& caveats, const Program& program, const std::string& subject) {
  Names models;
  for (const Process& process : program.processes) {
    if (!process.gpu.name.empty()) add_once(models, shortened(process.gpu.name, 60));
  }
  if (models.size() > 1)
    caveats.push_back(
        {Doubt::other_gpu,
         fmt::format(
             "{} ran on several models of GPU ({}), and is judged by the limits of the first",
             subject, listed(models))});
}

void note_program(Names& notes, const Program& program, const Trace& trace) {
  const std::string subject = subject_of(program, trace);
  if (const Index unnamed = sum_over_processes(program, &Process::unnamed_records); unnamed > 0)
    notes.push_back(
        fmt::format("There are too many different names in {}, so {} count as '(others)'.", subject,
                    counted(unnamed, "record")));
  if (program.loop && !trace.context.region.empty() && program.loop->found_by != FoundBy::region)
    notes.push_back(fmt::format("There is no region '{}' in {}, so its launches showed its loop.",
                                shortened(trace.context.region, 80), subject));
  if (!program.code_problem.empty())
    notes.push_back(
        fmt::format("The machine code of {} was not read, so its arrays count once and its kernels "
                    "have fewer findings: {}.",
                    subject, shortened(program.code_problem, 400)));
  if (!program.counters_problem.empty())
    notes.push_back(fmt::format("Counters of {} are missing: {}.", subject,
                                shortened(program.counters_problem, 800)));
  if (!program.processes.empty() && has_kokkos_kernels(program) &&
      program.main_process().kokkos_version.empty())
    notes.push_back(
        fmt::format("The Kokkos in {} loaded no tool (it needs Kokkos_ENABLE_LIBDL), so its labels "
                    "and version are unknown.",
                    subject));
}

}  // namespace

std::string subject_of(const Program& program, const Trace& trace) {
  if (!trace.has_two_versions()) return "the program";
  return program.role == Role::kokkos ? "the Kokkos version" : "the native version";
}

Caveats trace_caveats(const Trace& trace) {
  Caveats caveats;
  for (const Program& program : trace.programs) {
    const std::string subject = subject_of(program, trace);
    doubt_ending(caveats, program, subject);
    if (trace.has_two_versions()) doubt_command(caveats, program, subject);
    doubt_unnamed_kernels(caveats, program, subject);
    doubt_records(caveats, program, subject);
    doubt_ranks(caveats, program, trace);
    doubt_mixed_gpus(caveats, program, subject);
    if (const Names& checks = program.main_process().kokkos_checks; !checks.empty())
      caveats.push_back(
          {Doubt::checked_build,
           fmt::format("the Kokkos in {} checks as it runs ({})", subject, listed(checks))});
  }
  if (!trace.complete && !contains(mapped(caveats, &Caveat::id), Doubt::incomplete))
    caveats.push_back(
        {Doubt::incomplete, "the trace was cut short; what was collected until then is here"});
  const Program& native = trace.programs.front();
  const Program& kokkos = trace.programs.back();
  if (trace.complete && native.used_gpu() != kokkos.used_gpu())
    caveats.push_back({Doubt::other_architecture,
                       fmt::format("only {} used a GPU, so the ratio is not the cost of Kokkos",
                                   subject_of(native.used_gpu() ? native : kokkos, trace))});
  const std::string& first_gpu = native.main_process().gpu.name;
  const std::string& second_gpu = kokkos.main_process().gpu.name;
  if (native.used_gpu() && kokkos.used_gpu() && first_gpu != second_gpu)
    caveats.push_back(
        {Doubt::other_gpu, fmt::format("the native version ran on {} and the Kokkos one on {}",
                                       shortened(first_gpu, 60), shortened(second_gpu, 60))});
  return caveats;
}

Names trace_notes(const Trace& trace) {
  Names notes;
  for (const Program& program : trace.programs) note_program(notes, program, trace);
  return notes;
}

}  // namespace study
