// Which launches of a traced process to count, and which kernel each counted launch belongs to.
#pragma once

#include <set>

#include "bench/results/trace/trace.hpp"
#include "bench/trace/counters/profiler.hpp"

namespace study {

// The profiler counts the same launches of every kernel that it is given, by their numbers.
struct Sampling {
  struct Launches {
    Index before_the_loop = 0;
    Index in_the_loop = 0;
    Index in_all = 0;
  };

  std::map<std::string, Launches> kernels{};  // the large ones, by their symbols
  std::set<Index> numbers{};                  // from 1
  // Emptied caches hide the last writes of a launch. Kept ones would hold all of a small kernel's
  // data, from its previous pass.
  bool keeps_caches = false;

  // With these it ends the program after the last of them.
  Names profiler_options() const;
};

Sampling sampling_of(const Process& process);

// Returns what could not be counted, in words, or nothing.
std::string add_counters(Process& process, const Sampling& sampling,
                         const std::vector<CountedLaunch>& launches);

}  // namespace study
