// What changed between two separate runs. See docs/method.md for the intervals.
#pragma once

#include <cmath>
#include <cstdint>
#include <optional>
#include <vector>

#include "bench/analysis/suite/measured_case.hpp"

namespace study {

// New over old, with an interval that allows for the spread between runs.
struct Change {
  const Row* before;
  const Row* after;
  Ratio ratio;
  std::optional<double> at_worst{};  // see Shift
  Caveats caveats{};                 // on the row, in either run
};

// The same for one of the three ratios, in which most of a machine's own speed cancels.
struct VerdictChange {
  Verdict before;
  Verdict after;
  Ratio ratio;
};

template <class AnyChange>
double size_of_change(const AnyChange& change) {
  return std::abs(std::log(change.ratio.value));
}

enum class Presence : std::uint8_t { now_fails, now_untimed, now_timed, only_old, only_new };

inline Names names_of(Presence /*tag*/) {
  return {"now-fails", "now-untimed", "now-timed", "only-old", "only-new"};
}

struct Unmatched {
  const Row* row;
  Presence presence;
};

// It points into the two runs, which must outlive it.
struct RunComparison {
  const Results* before;
  const Results* after;
  std::size_t configurations = 0;  // in either run
  std::vector<Change> changes{};   // both lists have the largest first
  std::vector<VerdictChange> verdict_changes{};
  std::vector<Unmatched> unmatched{};
  Caveats doubts{};  // of setting these two side by side
  Names warnings{};
};

// Whether the host sets the pace of any of them, as where launches are short and either many or
// timed by its clock.
bool is_host_paced(const Rows& rows);

std::string full_name(const Row& row);  // with its case

RunComparison compare_runs(const Results& before, const Results& after);
std::vector<VerdictChange> compare_verdicts(const MeasuredCase& before, const MeasuredCase& after);
// The same for all cases that both have.
std::vector<VerdictChange> compare_verdicts(const std::map<Case, MeasuredCase>& before,
                                            const std::map<Case, MeasuredCase>& after);

}  // namespace study
