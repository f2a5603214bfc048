// What each small change to Kokkos code gains in a study's runs. See docs/brief.md.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "bench/analysis/brief/coding_rules.hpp"
#include "bench/analysis/suite/study.hpp"

namespace study {

constexpr double least_gain_of_a_rule = 1.1;

struct Gain {
  const Row* before;
  const Row* after;
  Ratio ratio;  // the time before over the time after
  std::string example{};
  std::optional<double> in_cuda{};  // the same change between the two rows' twins

  bool is_clear() const {
    return ratio.value >= least_gain_of_a_rule && ratio.interval && ratio.interval->low > 1;
  }
};

using Gains = std::vector<Gain>;

struct CodingRule {
  std::string advice;
  std::vector<Gains> by_run;  // in the order of the runs: one for each case, the largest first

  const Gain& largest() const;
  const Gain& smallest() const;
  Names code_before() const;  // of the largest gain; both are empty if they would be the same
  Names code_after() const;
};

struct RankedRules {
  std::vector<CodingRule> worthwhile{};  // the largest gain first
  std::vector<CodingRule> not_worthwhile{};
};

RankedRules ranked_rules(const std::vector<const Run*>& runs);

// The first port of a case after the rule that gains most there.
struct FollowedRule {
  std::size_t rank;  // in `worthwhile`
  const Row* row;
};

// None if no rule gains there. A rule that loses in any case of the run is not followed.
std::optional<FollowedRule> followed_rule(const RankedRules& rules, std::size_t run,
                                          const MeasuredCase& measured);

}  // namespace study
