// What each small change to Kokkos code gains in a study's runs. See docs/method.md.
#pragma once

#include <algorithm>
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
  bool is_clear_loss() const {
    return ratio.value <= 1 / least_gain_of_a_rule && ratio.interval && ratio.interval->high < 1;
  }
  bool helps_cuda_as_much() const;
  double beyond_cuda() const { return ratio.value / std::max(1.0, in_cuda.value_or(1)); }
  CodeChange code() const;  // empty if its sides would be the same
};

using Gains = std::vector<Gain>;

struct CodingRule {
  std::string advice;
  std::vector<Gains> by_run;  // in the order of the runs: one for each case, the largest first
  std::vector<const Run*> ignored_by{};  // which have no gains, since their Kokkos ignores it
  std::string applies_to{};              // empty unless it is on the fixed list

  // The clear gain in that run that goes furthest beyond CUDA's, or null.
  const Gain* gain_of_kokkos(std::size_t run) const;
  Gain largest() const;  // these two need a gain in some run
  Gain smallest() const;
};

struct RankedRules {
  std::vector<CodingRule> worthwhile{};  // by their gain in the first run, and then in any
  std::vector<CodingRule> general{};     // which help CUDA as much, wherever they help
  std::vector<CodingRule> not_worthwhile{};
  std::vector<CodingRule> ignored{};  // by some run; the others may put it in a list above too
};

RankedRules ranked_rules(const std::vector<const Run*>& runs);

// What the rules with these words gain in one run, on a GPU or a CPU; the largest first.
Gains gains_of(const std::string& advice, const Run& run);

}  // namespace study
