#pragma once

#include <algorithm>
#include <chrono>
#include <functional>
#include <memory>
#include <optional>
#include <string>

#include "bench/base/output_file.hpp"
#include "bench/plan/options.hpp"

namespace study {

// What --out means for this process: under a launcher each rank adds its number to the name, and
// so does a job array's task that finds the name taken.
std::filesystem::path own_results_path(const Settings& settings);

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

// The files that a run writes.
class RunFiles {
 public:
  // Changes nothing on the disk. Throws BadInput if an output is an input, is the other output, or
  // is being written by another run.
  RunFiles(Settings settings, Names inputs);
  RunFiles(const RunFiles&) = delete;
  RunFiles& operator=(const RunFiles&) = delete;

  // Saves the plan, before anything is measured. Throws BadInput if a file cannot be written, or if
  // another run has taken it since.
  void start(const Results& results, bool is_resumed);
  bool started() const { return started_; }

  // Saves the work so far if the budget allows, so that a killed run leaves it behind.
  void checkpoint(const Results& results);
  // The same, whatever the budget.
  void save_progress(const Results& results);

  // False, after saying why, if a file could not be written where it was asked for.
  bool save(const Results& results);

  // From start() on, or from the beginning if --out was given.
  const OutputFile& results_file() const { return *results_; }
  bool takes_standard_output() const;

 private:
  void name_files(const std::filesystem::path& results_path);
  void give_way_if_taken(const std::function<void()>& action);

  Settings settings_;
  Names inputs_;
  std::unique_ptr<OutputFile> results_;
  std::optional<OutputFile> gbench_;
  bool may_share_name_ = false;  // with the other tasks of a job array
  bool started_ = false;
  bool failed_before_ = false;
  SaveBudget budget_;
};

}  // namespace study
