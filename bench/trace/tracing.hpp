// The runs behind a trace: those of one program, or paired rounds of two versions.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "bench/results/trace/trace.hpp"
#include "bench/trace/program_run.hpp"

namespace study {

struct TraceSettings {
  std::filesystem::path collector;
  std::filesystem::path parts_parent;
  int program_output = STDOUT_FILENO;
  bool with_timeline = false;
  bool with_counters = false;
  int rounds = 0;
  std::uint64_t seed = 0;
  std::string region{};  // that holds the time loop
  Index steps = 0;       // after which the program is ended
  // Saves what there is so far, since `study` itself may be killed with the job.
  std::function<void(const Trace&)> keep_unfinished{};
};

struct Traced {
  Trace trace{};
  std::vector<ProcessTimeline> timelines{};
  std::string failure{};  // of the run that ended it early, in words
  int interruption = 0;
  std::string refusal{};  // of a region that the program turned out to lack
};

// Both throw BadInput for a program that cannot be started, or that has a tool already.
Traced trace_program(const ProgramRunner& runner, const Names& words,
                     const TraceSettings& settings);
Traced trace_versions(const ProgramRunner& runner, const std::string& native,
                      const std::string& kokkos, const TraceSettings& settings);

// Whether the native version runs first, in each round. Each version is first equally often.
std::vector<bool> native_goes_first(int rounds, std::uint64_t seed);

}  // namespace study
