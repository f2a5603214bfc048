#include "bench/analysis/brief/rule_gains.hpp"

#include <algorithm>
#include <set>

#include "bench/analysis/suite/explanation.hpp"
#include "bench/base/lists.hpp"
#include "bench/base/text.hpp"
#include "bench/results/suite/rates.hpp"

namespace study {
namespace {

double value_of(const Gain& gain) { return gain.ratio.value; }

Rows of_variant(const Rows& rows, const std::string& variant) {
  return all_where(rows, [&](const Row* row) { return row->variant == variant; });
}

const Row* at_block(const Rows& rows, Block block) {
  return first_where(rows, [&](const Row* row) { return row->block == block; });
}

// The CUDA row that a Kokkos row is a port of.
const Row* counterpart(const Row& kokkos, const Rows& rows) {
  const Rows native = timed_on_gpu(rows, Impl::native);
  const Row* textbook = first_where(native, std::mem_fn(&Row::as_written));
  const Rows twins = of_variant(native, kokkos.twin);
  if (const Row* alike = at_block(twins, kokkos.block)) return alike;
  return kokkos.as_written || contains(twins, textbook) ? textbook : fastest(twins, Impl::native);
}

Gain gain_between(const Row* before, const Row* after, const Rows& rows) {
  Gain gain{before, after, ratio_of_medians(before->samples, after->samples)};
  const Row* native_before = counterpart(*before, rows);
  const Row* native_after = counterpart(*after, rows);
  if (native_before != nullptr && native_after != nullptr)
    gain.in_cuda = median_us(*native_before) / median_us(*native_after);
  return gain;
}

// At one block if the two variants share any, so that only the change differs.
std::optional<Gain> gain_of(const VariantPair& pair, const MeasuredCase& measured) {
  if (pair.workload != measured.of().kernel) return std::nullopt;
  const Rows kokkos = timed_on_gpu(measured.rows, Impl::kokkos);
  const Rows before = of_variant(kokkos, pair.before);
  const Rows after = of_variant(kokkos, pair.after);
  if (before.empty() || after.empty()) return std::nullopt;
  const Rows matched =
      all_where(after, [&](const Row* row) { return at_block(before, row->block) != nullptr; });
  const Row* to = fastest(matched.empty() ? after : matched, Impl::kokkos);
  const Row* from = matched.empty() ? fastest(before, Impl::kokkos) : at_block(before, to->block);
  Gain gain = gain_between(from, to, measured.rows);
  gain.example = pair.example;
  return gain;
}

Gains gains_in(const Run& run, const CodingChange& change) {
  Gains gains;
  for (const auto& [of, measured] : run.cases) {
    Gains alternatives;
    for (const VariantPair& pair : change.pairs) {
      if (const auto gain = gain_of(pair, measured)) alternatives.push_back(*gain);
    }
    if (!alternatives.empty()) gains.push_back(std::ranges::max(alternatives, {}, value_of));
  }
  std::ranges::stable_sort(gains, std::greater{}, value_of);
  return gains;
}

// In a workload that the suite's list does not know, each variant that keeps the first port's
// algorithm is a change of its own.
std::vector<CodingChange> other_changes(const std::vector<const Run*>& runs) {
  std::set<std::string> known{"scan"};  // whose faster variants are all rewrites
  for (const CodingChange& change : suite_changes()) {
    for (const VariantPair& pair : change.pairs) known.insert(pair.workload);
  }
  std::set<std::pair<std::string, std::string>> seen;
  std::vector<CodingChange> changes;
  for (const Run* run : runs) {
    for (const auto& [of, measured] : run->cases) {
      const Rows kokkos = timed_on_gpu(measured.rows, Impl::kokkos);
      const Row* written = first_where(kokkos, std::mem_fn(&Row::as_written));
      if (written == nullptr || known.contains(of.kernel)) continue;
      for (const Row* row : kokkos) {
        if (row->variant == written->variant || !keeps_algorithm_of(*written, *row) ||
            !seen.emplace(of.kernel, row->variant).second)
          continue;
        changes.push_back({shortened(fmt::format("Write {} as its variant {}{}", of.kernel,
                                                 row->variant, aside(row->summary)),
                                     160),
                           {{of.kernel, written->variant, row->variant}}});
      }
    }
  }
  return changes;
}

// A Kokkos body with its Views in a plain kernel, against the CUDA twin with its pointers.
Gains gains_from_pointers(const Run* run) {
  Gains gains;
  for (const auto& [of, measured] : run->cases) {
    for (const Step& step : explain(measured.rows, measured.context().margin_percent).steps) {
      for (const Step& part : parts_of(step, measured.rows)) {
        if (part.kind == StepKind::body) gains.push_back({part.from, part.to, part.ratio});
      }
    }
  }
  return gains;
}

Gains all_gains(const CodingRule& rule) {
  Gains all;
  for (const Gains& gains : rule.by_run) append(all, gains);
  return all;
}

// A large gain that the noise leaves in doubt makes a change neither worthwhile nor futile.
bool is_futile(const CodingRule& rule) {
  const Gains all = all_gains(rule);
  return !all.empty() && std::ranges::all_of(all, [](const Gain& gain) {
    return gain.ratio.interval && gain.ratio.value < least_gain_of_a_rule;
  });
}

const Gain& extreme_of(const CodingRule& rule, const auto& is_beyond) {
  const Gain* found = nullptr;
  for (const Gains& gains : rule.by_run) {
    for (const Gain& gain : gains) {
      if (found == nullptr || is_beyond(value_of(gain), value_of(*found))) found = &gain;
    }
  }
  if (found == nullptr) throw std::logic_error("a rule was kept without a measurement");
  return *found;
}

Names code_of(const Gain& gain, const Row& row, const std::string& side) {
  if (!gain.example.empty()) return example_code(gain.example, side);
  const std::string before = policy_line(*gain.before);
  const std::string after = policy_line(*gain.after);
  if (before.empty() || after.empty() || before == after) return {};
  return {shortened(policy_line(row), 300)};
}

}  // namespace

const Gain& CodingRule::largest() const { return extreme_of(*this, std::greater{}); }
const Gain& CodingRule::smallest() const { return extreme_of(*this, std::less{}); }
Names CodingRule::code_before() const { return code_of(largest(), *largest().before, "before"); }
Names CodingRule::code_after() const { return code_of(largest(), *largest().after, "after"); }

RankedRules ranked_rules(const std::vector<const Run*>& runs) {
  std::vector<CodingChange> changes = suite_changes();
  append(changes, other_changes(runs));
  RankedRules rules;
  // A body may differ from its twin in more than its Views, so a gain here would prove nothing.
  const CodingRule pointers{"Replace Views with raw pointers", mapped(runs, gains_from_pointers)};
  if (is_futile(pointers)) rules.not_worthwhile.push_back(pointers);
  for (const CodingChange& change : changes) {
    const CodingRule rule{change.advice,
                          mapped(runs, [&](const Run* run) { return gains_in(*run, change); })};
    if (std::ranges::any_of(all_gains(rule), &Gain::is_clear)) rules.worthwhile.push_back(rule);
    if (is_futile(rule)) rules.not_worthwhile.push_back(rule);
  }
  std::ranges::stable_sort(rules.worthwhile, std::greater{},
                           [](const CodingRule& rule) { return value_of(rule.largest()); });
  return rules;
}

std::optional<FollowedRule> followed_rule(const RankedRules& rules, std::size_t run,
                                          const MeasuredCase& measured) {
  constexpr double clear_loss = 0.95;
  double to_beat = 1 + measured.context().margin_percent / 100;
  std::optional<FollowedRule> followed;
  for (std::size_t rank = 0; rank < rules.worthwhile.size(); ++rank) {
    const Gains& gains = rules.worthwhile[rank].by_run.at(run);
    if (gains.empty() || value_of(gains.back()) < clear_loss) continue;
    for (const Gain& gain : gains) {
      if (!gain.before->as_written || gain.before->of != measured.of() || value_of(gain) <= to_beat)
        continue;
      to_beat = value_of(gain);
      followed = {rank, gain.after};
    }
  }
  return followed;
}

}  // namespace study
