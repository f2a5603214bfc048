// Divides a processor's time into kernels, transfers and idleness, counting each moment once.
#pragma once

#include <utility>

#include "bench/trace/collector/ledger.hpp"

namespace study {

// What the host did between the launch before some work and that work.
struct Wait {
  EntryId operation = no_entry;  // the one to blame if the GPU was idle
  Nanoseconds from = 0;          // when the first operation began
  Nanoseconds own_work = 0;      // of the host since then
};

struct Span {
  Nanoseconds start = 0;
  Nanoseconds end = 0;
  Place place{};
  EntryId user_kernel = no_entry;
  Wait wait{};
  bool is_within_launch = false;  // a graph's later node

  bool operator>(const Span& other) const { return start > other.start; }
};

class BusyClock {
 public:
  BusyClock(const HostsPast& past, int device) : past_(past), device_(device) {}

  // Takes spans in the order of their starts. Returns the pause before this one, which is 0 until
  // the user's first kernel has run.
  Nanoseconds add(const Span& span, Course& course) {
    const bool is_kernel = span.user_kernel != no_entry;
    const Nanoseconds pause =
        last_kernel_ != no_entry && span.start > busy_until_ ? span.start - busy_until_ : 0;
    // The pause before a launch belongs with what the host did before it.
    const Position before =
        span.is_within_launch ? span.place.position : (span.place.position - 1) | 1U;
    if (pause > 0) account_for(pause, span, before, course);
    const Nanoseconds from = std::max(span.start, busy_until_);
    busy_until_ = std::max(span.end, from);
    course.add(span.place.position, item(is_kernel ? Counted::kernel_time : Counted::transfer_time),
               {.time_us = microseconds(busy_until_ - from)});
    // A pause is idleness only if another kernel comes. Otherwise the program is ending.
    paused_ += pause;
    if (is_kernel) {
      course.add(before, item(Counted::idle_time),
                 {.time_us = microseconds(std::exchange(paused_, 0))});
      if (paused_in_mpi_ > 0)
        course.add(before, item(Counted::mpi_time),
                   {.time_us = microseconds(std::exchange(paused_in_mpi_, 0))});
      last_kernel_ = span.user_kernel;
    }
    return pause;
  }

  Item item(Counted what, EntryId entry = 0, std::uint32_t detail = 0) const {
    return {what, entry, detail, device_};
  }

 private:
  void account_for(Nanoseconds pause, const Span& span, Position position, Course& course) {
    std::pair<Nanoseconds, EntryId> longest{};
    past_.regions.divide(busy_until_, span.start, [&](EntryId region, Nanoseconds time) {
      longest = std::max(longest, {time, region});
      if (region != 0)
        course.add(position, item(Counted::idle_in_region, region),
                   {.time_us = microseconds(time)});
    });
    past_.mpi_calls.divide(busy_until_, span.start, [&](EntryId call, Nanoseconds time) {
      if (call == no_entry) return;
      course.add(position, item(Counted::operation, call), {.idle_us = microseconds(time)});
      paused_in_mpi_ += time;
      pause -= time;
    });
    Nanoseconds own = pause;
    if (const Wait& wait = span.wait; wait.operation != no_entry) {
      own = std::min(pause, wait.own_work + (wait.from - std::min(wait.from, busy_until_)));
      course.add(position, item(Counted::operation, wait.operation),
                 {.idle_us = microseconds(pause - own)});
    }
    // BackToBack has the shorter ones.
    if (!span.is_within_launch && microseconds(own) > back_to_back_steps_us.back())
      course.add(position, item(Counted::host_work, longest.second, last_kernel_),
                 {1, microseconds(own)});
  }

  const HostsPast& past_;
  int device_;
  Nanoseconds busy_until_ = 0;
  Nanoseconds paused_ = 0;
  Nanoseconds paused_in_mpi_ = 0;
  EntryId last_kernel_ = no_entry;
};

}  // namespace study
