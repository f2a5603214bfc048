// The rule that every gate follows.
#pragma once

#include <map>

#include "bench/analysis/gates/gate.hpp"
#include "bench/base/lists.hpp"
#include "bench/base/text.hpp"

namespace study {

// Collects what a gate finds, and decides by the rule that all gates share.
class Tally {
 public:
  Tally(const std::string& flag, double limit_percent, std::string unit)
      : limit(1 + limit_percent / 100),
        name_(fmt::format("{} {:g}%", flag, limit_percent)),
        unit_(std::move(unit)) {}

  const double limit;

  void passes() { ++judged_; }
  void exceeds(const std::string& what) {
    ++judged_;
    excesses_.push_back(what);
  }
  // A ratio of paired rounds, which passes only if all of its interval does.
  void judge_ratio(const Ratio& ratio, const std::string& figure) {
    if (ratio.value > limit) return exceeds(figure);
    if (ratio.interval && ratio.interval->high <= limit) return passes();
    doubt(Doubt::inconclusive,
          fmt::format("{}, but may be above the limit ({})", figure, interval_text(ratio)));
  }
  // A change between two runs. See Shift for `at_worst`.
  void judge_change(const Ratio& ratio, std::optional<double> at_worst,
                    const std::string& subject) {
    const std::string figure = fmt::format("{}: {}", subject, change_text(ratio.value));
    if (ratio.interval && ratio.interval->low > limit) return exceeds(figure);
    if (at_worst && *at_worst <= limit) return passes();
    doubt(Doubt::inconclusive,
          fmt::format("{}, but too noisy to tell ({})", figure, interval_text(ratio)));
  }
  void doubt(Doubt id, const std::string& evidence) { doubts_[id].push_back(evidence); }

  // `needs` says what the gate lacked if it judged nothing.
  Gate decide(Index total, const Waivers& waived, const std::string& needs) const {
    Names lines;
    if (!excesses_.empty()) {
      const std::string count = counted(std::ssize(excesses_), unit_);
      add_list(lines, fmt::format("{} is exceeded by {}:", name_, count), excesses_, 10);
    }
    Names open;
    for (const auto& [id, evidence] : doubts_) {
      const char* stance = contains(waived, id) ? "waives" : "is in doubt for";
      add_list(lines, fmt::format("{} {} '{}':", name_, stance, name_of(id)), evidence, 3);
      if (!contains(waived, id)) open.push_back(name_of(id));
    }
    if (!open.empty())
      lines.push_back(fmt::format("If you know better, add --waive {}.", join(open, ",")));
    if (judged_ == 0) lines.push_back(fmt::format("{} had nothing to judge: {}", name_, needs));
    const bool passed = judged_ > 0 && excesses_.empty() && open.empty();
    lines.push_back(fmt::format("{} {}: judged {} of {}", name_, passed ? "holds" : "fails",
                                judged_, counted(total, unit_)));
    if (total > judged_) lines.back() += fmt::format(", and {} went unjudged", total - judged_);
    return {passed, join(lines, "\n")};
  }

 private:
  static void add_list(Names& lines, const std::string& heading, const Names& items,
                       std::size_t most) {
    lines.push_back(heading);
    // A name from a file must not start a line of its own, which could pose as the verdict.
    for (const auto& item : with_rest_counted(items, most, "and {} more"))
      lines.push_back("  " + printable(item));
  }

  std::string name_;
  std::string unit_;
  Index judged_ = 0;
  Names excesses_;
  std::map<Doubt, Names> doubts_;
};

}  // namespace study
