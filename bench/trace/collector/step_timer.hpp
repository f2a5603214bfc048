// Reads the clock at a few launches of a run, and may end the run at the last of them. At every
// other launch it only compares a name, so it adds next to nothing to a loop.
#pragma once

#include <atomic>
#include <functional>

#include "bench/trace/part.hpp"

namespace study {

class StepTimer {
 public:
  struct Actions {
    std::function<Nanoseconds()> clock;
    std::function<void(double step_us)> report;  // again at each mark, with more steps behind it
    std::function<void()> end_process;
  };

  StepTimer(ProcessMarks marks, Actions actions)
      : marks_(std::move(marks)), actions_(std::move(actions)), launches_(marks_.marks.size()) {}

  // Around each launch. `wait` returns once the processor has done all that it was given.
  void at_launch(std::string_view marker, bool is_after, void (*wait)()) {
    for (std::size_t i = 0; i < marks_.marks.size(); ++i) {
      const LaunchMark& mark = marks_.marks[i];
      if (mark.is_after == is_after && mark.marker == marker && ++launches_[i] == mark.number) {
        wait();
        reach(i);
      }
    }
  }

 private:
  void reach(std::size_t mark) {
    const Nanoseconds now = actions_.clock();
    if (mark == 0) {
      origin_ = now;
    } else if (origin_ != 0) {
      actions_.report(microseconds(now - origin_) / marks_.marks[mark].steps);
      origin_ += actions_.clock() - now;
    }
    if (marks_.ends_at_last && mark + 1 == marks_.marks.size()) actions_.end_process();
  }

  ProcessMarks marks_;
  Actions actions_;
  std::vector<std::atomic<Index>> launches_;  // for each mark
  std::atomic<Nanoseconds> origin_ = 0;
};

}  // namespace study
