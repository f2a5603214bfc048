// Where the host was at a past moment. It keeps the latest changes, since the GPU's records come
// late.
#pragma once

#include <deque>

#include "bench/trace/course.hpp"

namespace study {

class History {
 public:
  explicit History(EntryId nowhere) : nowhere_(nowhere) {}

  void add_change(Nanoseconds time, EntryId place) {
    constexpr std::size_t most_changes = std::size_t{1} << 18;
    changes_.push_back({changes_.empty() ? time : std::max(time, changes_.back().time), place});
    if (changes_.size() > most_changes) changes_.pop_front();
  }

  // A stay that follows one at the same place within `gap` prolongs it.
  void add_stay(Nanoseconds from, Nanoseconds to, EntryId place, Nanoseconds gap) {
    if (changes_.size() > 1 && changes_.end()[-2].place == place &&
        from <= changes_.back().time + gap) {
      changes_.pop_back();
    } else {
      add_change(from, place);
    }
    add_change(to, nowhere_);
  }

  // Calls visit(place, time) for each piece of a past interval.
  void divide(Nanoseconds from, Nanoseconds to, const auto& visit) const {
    auto next = std::ranges::upper_bound(changes_, from, {}, &Change::time);
    for (EntryId place = next == changes_.begin() ? nowhere_ : (next - 1)->place;;
         place = next++->place) {
      const Nanoseconds until = next == changes_.end() ? to : std::min(to, next->time);
      visit(place, until - from);
      if (until == to) return;
      from = until;
    }
  }

 private:
  struct Change {
    Nanoseconds time;
    EntryId place;
  };

  EntryId nowhere_;
  std::deque<Change> changes_;
};

}  // namespace study
