// What changed between two separate runs. See docs/method.md for the intervals.
#pragma once

#include <cstdint>
#include <vector>

#include "bench/analysis/verdicts.hpp"

namespace study {

// New over old, with an interval that allows for the spread between runs.
struct Change {
  const Row* before;
  const Row* after;
  Ratio ratio;
};

// The same for one of the three ratios, in which most of a machine's own speed cancels.
struct VerdictChange {
  Verdict before;
  Verdict after;
  Ratio ratio;
};

enum class Presence : std::uint8_t { now_fails, now_untimed, now_timed, only_old, only_new };

inline Names names_of(Presence /*tag*/) {
  return {"now-fails", "now-untimed", "now-timed", "only-old", "only-new"};
}

struct Unmatched {
  const Row* row;
  Presence presence;
};

struct RunComparison {
  std::vector<Change> changes{};  // both lists have the largest first
  std::vector<VerdictChange> verdict_changes{};
  std::vector<Unmatched> unmatched{};
  Names warnings{};
};

RunComparison compare_runs(const Results& before, const Results& after);

// For the rows of one case.
std::vector<VerdictChange> compare_verdicts(const Rows& old_rows, const Context& before,
                                            const Rows& new_rows, const Context& after);

}  // namespace study
