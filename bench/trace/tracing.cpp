#include "bench/trace/tracing.hpp"

#include <algorithm>
#include <random>

#include "bench/base/error.hpp"
#include "bench/base/lists.hpp"
#include "bench/base/progress.hpp"
#include "bench/base/stopwatch.hpp"
#include "bench/base/text.hpp"
#include "bench/trace/command_runs.hpp"

namespace study {
namespace {

// Empty unless a region was asked for, and no command has a kernel in it.
std::string refusal_of_region(const TraceSettings& settings,
                              const std::vector<const CommandRuns*>& commands) {
  Names regions;
  for (const CommandRuns* runs : commands) {
    if (settings.region.empty() || runs->found().has_the_region) return "";
    for (const Process& process : runs->found().processes) {
      for (const Region& region : process.work.regions) {
        if (region.kernel_us > 0) add_once(regions, region.name);
      }
    }
  }
  return fmt::format(
      "--region: no kernel ran in a region named '{}'; {}", shortened(settings.region, 200),
      regions.empty() ? "none ran in any region" : "kernels ran in " + listed(regions, 12));
}

// Before the long part of the work.
void require_the_region(const TraceSettings& settings,
                        const std::vector<const CommandRuns*>& commands) {
  if (const std::string refusal = refusal_of_region(settings, commands); !refusal.empty())
    throw BadInput("{}", refusal);
}

// `round` is given whether the native version goes first in it.
bool run_rounds(const TraceSettings& settings, const std::function<bool(bool)>& round) {
  double spent_us = 0;
  for (int done = 0; const bool native_first : native_goes_first(settings.rounds, settings.seed)) {
    // The traced runs take about as long as one round more.
    const double left_s = done == 0 ? 0 : spent_us / done * (settings.rounds - done + 1) / 1e6;
    notice("round {} of {}{}", ++done, settings.rounds,
           left_s < 1 ? "" : fmt::format(", and about {:.0f} s to go", left_s));
    bool ended_well = false;
    spent_us += wall_time_us([&] { ended_well = round(native_first); });
    if (!ended_well) return false;
  }
  return true;
}

bool find_loop_and_time(ReplayedInput& input, CommandRuns& runs, const TraceSettings& settings) {
  notice("finding the time loop");
  if (!runs.scout(input) || runs.found().processes.empty()) return false;
  require_the_region(settings, {&runs});
  return run_rounds(settings, [&](bool /*native_first*/) { return runs.time(input); });
}

bool trace_with(ReplayedInput& input, CommandRuns& runs) {
  notice("tracing {}", runs.subject());
  bool ended_well = false;
  input.serve([&](int served) { ended_well = runs.trace(served); });
  return ended_well;
}

}  // namespace

Traced trace_program(const ProgramRunner& runner, const Names& words,
                     const TraceSettings& settings) {
  require_no_other_tool(words);
  const auto shared_form = [](const std::string& word) {
    return shell_quoted(without_folders(word));
  };
  Traced traced{
      {.complete = true, .programs = {{.command = join(mapped(words, shared_form), " ")}}}};
  Program& program = traced.trace.programs.front();
  CommandRuns runs(runner, settings, traced, program, words, "the program");
  bool ended_well = false;
  if (settings.steps == 0 && settings.rounds == 0 && !settings.with_counters) {
    ended_well = runs.trace(STDIN_FILENO);
  } else {
    ReplayedInput input;
    traced.trace.complete = find_loop_and_time(input, runs, settings) && runs.count(input);
    ended_well = traced.trace.complete && trace_with(input, runs);
  }
  if (ended_well) traced.refusal = refusal_of_region(settings, {&runs});
  set_role(program);
  for (ProcessTimeline& timeline : traced.timelines) timeline.role = program.role;
  return traced;
}

Traced trace_versions(const ProgramRunner& runner, const std::string& native_command,
                      const std::string& kokkos_command, const TraceSettings& settings) {
  for (const std::string& command : {native_command, kokkos_command})
    require_no_other_tool(split(trim(command), " "));
  Traced traced{{.complete = true,
                 .programs = {{Role::native, without_folders(native_command)},
                              {Role::kokkos, without_folders(kokkos_command)}}}};
  auto& programs = traced.trace.programs;
  CommandRuns native(runner, settings, traced, programs[0], {"/bin/sh", "-c", native_command},
                     "the --native command");
  CommandRuns kokkos(runner, settings, traced, programs[1], {"/bin/sh", "-c", kokkos_command},
                     "the --kokkos command");
  ReplayedInput input;
  notice("warming up, and finding the time loops");
  bool ended_well = native.scout(input) && kokkos.scout(input);
  if (ended_well) {
    require_the_region(settings, {&native, &kokkos});
    const auto round = [&](bool native_first) {
      return (native_first ? native : kokkos).time(input) &&
             (native_first ? kokkos : native).time(input);
    };
    ended_well = run_rounds(settings, round) && native.count(input) && kokkos.count(input) &&
                 trace_with(input, native) && trace_with(input, kokkos);
  }
  traced.trace.complete &= ended_well;
  // Only whole rounds count.
  const std::size_t rounds =
      std::min(programs[0].wall_samples.size(), programs[1].wall_samples.size());
  for (Program& program : programs) program.wall_samples.resize(rounds);
  return traced;
}

std::vector<bool> native_goes_first(int rounds, std::uint64_t seed) {
  std::vector<int> order(rounds);
  for (int round = 0; round < rounds; ++round) order[round] = round % 2;
  std::shuffle(order.begin(), order.end(), std::mt19937_64(seed));
  return {order.begin(), order.end()};
}

}  // namespace study
