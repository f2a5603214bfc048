// What each small change to Kokkos code gains in a study's runs. See docs/brief.md.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "bench/analysis/suite/study.hpp"
#include "bench/base/document.hpp"

namespace study {

constexpr double least_gain_of_a_rule = 1.1;

struct Gain {
  const Row* before;
  const Row* after;
  Ratio ratio;  // the time before over the time after
  std::string example{};
  const Results* results = nullptr;  // whose sources may hold the example
  std::optional<double> in_cuda{};   // the same change between the two rows' twins

  bool is_clear() const {
    return ratio.value >= least_gain_of_a_rule && ratio.interval && ratio.interval->low > 1;
  }
};

using Gains = std::vector<Gain>;

struct CodingRule {
  std::string advice;
  std::vector<Gains> by_run;  // in the order of the runs: one for each case, the largest first
  std::vector<const Run*> ignored_by{};  // which have no gains, since their Kokkos ignores it

  Gain largest() const;  // these three need a gain in some run
  Gain smallest() const;
  CodeChange code() const;  // of the largest gain; empty if its sides would be the same
};

struct RankedRules {
  std::vector<CodingRule> worthwhile{};  // the largest gain first
  std::vector<CodingRule> not_worthwhile{};
  std::vector<CodingRule> ignored{};  // by some run; the others may put it in a list above too
};

RankedRules ranked_rules(const std::vector<const Run*>& runs);

}  // namespace study
