// Numbers the user's launches, and decides where the course's stretches part.
#pragma once

#include "bench/trace/course.hpp"

namespace study {

// A launch's place in the course. Other work has only a position.
struct Place {
  Position position = 0;
  EntryId series = no_entry;
  Index number = 0;
};

class CourseRecorder {
 public:
  explicit CourseRecorder(Course& course) : course_(course) {}

  Position now() const { return 2 * launches_ + 1; }
  Place add_launch(EntryId series);

 private:
  void part_at(Position position, bool stays_apart);
  void join_needless_stretches();

  Course& course_;
  Position launches_ = 0;
  std::size_t needed_stretches_ = 0;
};

}  // namespace study
