#pragma once

#include <algorithm>
#include <chrono>
#include <cstddef>

namespace study {

// When a run in progress is saved. Each save writes the whole file, so saving after every case
// would take time that grows with the square of the plan.
class SaveBudget {
 public:
  using Time = std::chrono::steady_clock::time_point;

  // The run goes on for this many times the length of a save before the next is due.
  static constexpr int work_per_save = 200;

  bool is_due(Time now) const { return rows_written_ < free_rows || now >= next_; }

  void record(std::size_t rows, Time began, Time ended) {
    rows_written_ += std::max(rows, least_rows_charged);
    next_ = ended + work_per_save * (ended - began);
  }

 private:
  // Some hundredths of a second, with which a small plan is saved after every case however quick
  // its cases are. Even the smallest save waits for the disk.
  static constexpr std::size_t free_rows = 4000;
  static constexpr std::size_t least_rows_charged = 100;

  std::size_t rows_written_ = 0;
  Time next_{};
};

}  // namespace study
