// The run of `study trace --counters`, in which one process runs under Nsight Compute.
#pragma once

#include "bench/trace/counters/sampling.hpp"
#include "bench/trace/replayed_input.hpp"
#include "bench/trace/tracing.hpp"

namespace study {

// What tells a process from the others in every run of a command.
struct ProcessPlace {
  std::string program{};
  int rank = 0;
  Index earlier = 0;  // processes with the same program and rank

  bool operator==(const ProcessPlace&) const = default;
};

struct Counts {
  ProcessPlace place{};
  Sampling sampling{};
  std::vector<CountedLaunch> launches{};
  std::string problem{};  // why there are none
  int interruption = 0;
};

// Ends the program early, so a whole run must follow it.
Counts count_kernels(const ProgramRunner& runner, const TraceSettings& settings, const Names& words,
                     ReplayedInput& input, const Program& scouted);

// Or else says in the program why its counters are missing.
void add_counts(Program& program, const Counts& counts);

}  // namespace study
