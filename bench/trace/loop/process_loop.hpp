// One process of a run, with the phase that it is judged by.
#pragma once

#include "bench/trace/loop/loop_finder.hpp"

namespace study {

struct LoopChoice {
  std::string region{};  // empty leaves it to the launches
  Index steps = 0;       // after which later runs end; 0 lets them run on
  std::map<std::pair<std::string, int>, KnownLoop> known{};  // by program and rank
};

// It points into the part and into itself.
struct ProcessLoop {
  ProcessLoop(const ProcessPart& recorded, const LoopChoice& choice);
  ProcessLoop(const ProcessLoop&) = delete;
  ProcessLoop& operator=(const ProcessLoop&) = delete;

  const ProcessPart& part;
  TracedWork whole;
  std::vector<Recurrence> recurrences;
  Recurrences eligible;  // all that ran, or those in the region that was chosen
  bool has_the_region = false;
  FoundLoops loops;
  // The time loop, or without one the first eligible launch to the last.
  Position begin = 0;
  Position end = 0;
  Nanoseconds start = 0;
  TracedWork judged;
};

// Where to read the clock in a later run, and to end it after `steps` if that is not 0.
ProcessMarks marks_of(const ProcessLoop& process, Index steps);

}  // namespace study
