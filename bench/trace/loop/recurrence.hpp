// When a kernel or a graph was launched, as far as the course of its process tells.
#pragma once

#include <map>

#include "bench/trace/part.hpp"

namespace study {

struct Recurrence {
  std::string name;
  std::string region;
  std::string marker;
  bool on_gpu;
  Index count = 0;
  std::map<Index, Position> positions{};  // of the first few launches and the last two, by number
  std::map<Index, Nanoseconds> starts{};  // of those, and of a sample of the others
  std::map<Position, Amount> so_far{};    // to the end of the stretch that starts there

  Position first() const { return positions.begin()->second; }
  Position last() const { return positions.rbegin()->second; }
  // Exact at any recurrence's `positions`, and just before its first few.
  Amount up_to(Position position) const;
  Index launches(Position after, Position until) const {
    return up_to(until).count - up_to(after).count;
  }
  // Between the first launch of the other and its last.
  Index launches_within(const Recurrence& other) const {
    return launches(other.first(), other.last());
  }
  double kernel_us() const { return up_to(last_position).time_us; }
  // From each launch whose time is known to the next, by the number of the earlier one.
  std::map<Index, double> intervals_us() const;
};

using Recurrences = std::vector<const Recurrence*>;

// In the order of their first launches. The part's kernels must have their names.
std::vector<Recurrence> recurrences_in(const ProcessPart& part);

}  // namespace study
