// Finds a process's loops, and chooses its time loop. The rules are in docs/trace.md.
#pragma once

#include "bench/trace/loop/recurrence.hpp"

namespace study {

// The steps start at launches `first` to `last` of the marker.
struct FoundLoop {
  const Recurrence* marker;
  Index first;
  Index last;
  Position end = 0;
  double kernel_us = 0;

  Index steps() const { return last - first + 1; }
  Position begin() const { return marker->positions.at(first); }
  Nanoseconds start() const { return marker->starts.at(first); }
  double span_us() const {
    return microseconds(std::max(marker->starts.at(last), start()) - start());
  }
};

// A loop that an earlier run of the same command showed.
struct KnownLoop {
  std::string kernel;
  std::string region;
  Index first;
};

struct LoopSearch {
  Recurrences all;
  Recurrences eligible;  // to mark the time loop
  const std::vector<Region>& regions;
  bool was_stopped = false;  // by its orders
  bool broke_off = false;
  Index visits = 0;  // of a region that was chosen; a marker with as many launches is preferred
  const KnownLoop* known = nullptr;
};

struct FoundLoops {
  std::optional<FoundLoop> time_loop{};
  std::vector<FoundLoop> others{};
};

FoundLoops find_loops(const LoopSearch& search);

}  // namespace study
