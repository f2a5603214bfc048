// Turns the parts of one run into its processes, each divided into phases around its time loop.
#pragma once

#include "bench/trace/loop/process_loop.hpp"

namespace study {

struct RunClock {
  Nanoseconds start = 0;
  double wall_us = 0;
};

struct DividedRun {
  std::vector<Process> processes{};
  bool has_the_region = false;
  // For later runs of the same command.
  LoopChoice choice{};
  std::vector<ProcessMarks> marks{};
  bool has_marks_on_gpu = false;
  bool has_marks_on_cpu = false;
};

DividedRun divide_run(const std::vector<ProcessPart>& parts, const LoopChoice& choice,
                      RunClock clock);

}  // namespace study
