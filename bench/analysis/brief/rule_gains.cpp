#include "bench/analysis/brief/rule_gains.hpp"

#include <algorithm>

#include "bench/analysis/rules/kokkos_facts.hpp"
#include "bench/analysis/suite/explanation.hpp"
#include "bench/analysis/suite/faithful_port.hpp"
#include "bench/base/lists.hpp"
#include "bench/base/text.hpp"
#include "bench/results/suite/rates.hpp"

namespace study {
namespace {

// The declarations that share their advice, and so measure one change to Kokkos code. Which changes
// are worth following is not declared: that follows from the results.
using CodingChange = std::vector<WorkloadRule>;

// Each variant that keeps the first port's algorithm is a change of its own.
void add_variations(std::vector<WorkloadRule>& rules, const MeasuredCase& measured) {
  const std::string& kernel = measured.of().kernel;
  const Rows kokkos = timed_on_gpu(measured.rows, Impl::kokkos);
  const Row* written = first_where(kokkos, std::mem_fn(&Row::as_written));
  for (const Row* row : kokkos) {
    const auto is_its_rule = [&](auto& rule) {
      return rule.kernel == kernel && rule.after == row->variant;
    };
    if (written == nullptr || row->variant == written->variant ||
        !keeps_algorithm_of(*written, *row) || std::ranges::any_of(rules, is_its_rule))
      continue;
    const std::string advice =
        fmt::format("Write {} as its variant {}{}", kernel, row->variant, aside(row->summary));
    rules.push_back({{advice, written->variant, row->variant}, kernel});
  }
}

std::vector<CodingChange> changes_in(const std::vector<const Run*>& runs) {
  std::vector<WorkloadRule> rules;
  for (const Run* run : runs) {
    for (const ResultsFile* file : run->files) {
      for (const WorkloadRule& rule : file->results.rules) add_once(rules, rule);
    }
  }
  const Names with_rules = mapped(rules, &WorkloadRule::kernel);
  for (const Run* run : runs) {
    for (const auto& [of, measured] : run->cases) {
      if (!contains(with_rules, of.kernel)) add_variations(rules, measured);
    }
  }
  return grouped(rules, [](const WorkloadRule& rule) { return rule.advice; });
}

double value_of(const Gain& gain) { return gain.ratio.value; }

// The CUDA row that a Kokkos row is a port of.
const Row* counterpart(const Row& kokkos, const Rows& rows) {
  const Rows native = timed_on_gpu(rows, Impl::native);
  const Row* textbook = first_where(native, std::mem_fn(&Row::as_written));
  const Rows twins = of_variant(native, partner_or_twin(kokkos));
  if (const Row* alike = at_block(twins, kokkos.block)) return alike;
  const bool is_textbooks = kokkos.as_written && kokkos.partner.empty();
  return is_textbooks || contains(twins, textbook) ? textbook : fastest(twins, Impl::native);
}

// At one block if the two variants share any, so that only the change differs.
std::optional<Gain> gain_of(const WorkloadRule& pair, const MeasuredCase& measured) {
  if (pair.kernel != measured.of().kernel) return std::nullopt;
  const Rows kokkos = all_where(
      measured.rows, [](const Row* row) { return row->impl == Impl::kokkos && row->timed(); });
  const Rows before = of_variant(kokkos, pair.before);
  const Rows after = of_variant(kokkos, pair.after);
  if (before.empty() || after.empty()) return std::nullopt;
  const Rows matched =
      all_where(after, [&](const Row* row) { return at_block(before, row->block) != nullptr; });
  const Row* to = fastest(matched.empty() ? after : matched, Impl::kokkos);
  const Row* from = matched.empty() ? fastest(before, Impl::kokkos) : at_block(before, to->block);
  Gain gain{from, to, ratio_of_medians(from->samples, to->samples), pair.example, measured.results};
  const Row* native_from = counterpart(*from, measured.rows);
  const Row* native_to = counterpart(*to, measured.rows);
  if (native_from != nullptr && native_to != nullptr)
    gain.in_cuda = median_us(*native_from) / median_us(*native_to);
  return gain;
}

Gains gains_in(const Run& run, const CodingChange& change) {
  Gains gains;
  for (const auto& [of, measured] : run.cases) {
    Gains alternatives;
    for (const WorkloadRule& pair : change) {
      if (const auto gain = gain_of(pair, measured)) alternatives.push_back(*gain);
    }
    if (!alternatives.empty()) gains.push_back(std::ranges::max(alternatives, {}, value_of));
  }
  std::ranges::stable_sort(gains, std::greater{}, value_of);
  return gains;
}

bool honours_memory_traits(const Context& context) {
  return facts_of(context.kokkos_version).honours_memory_traits ||
         contains(context.kokkos_options.value_or(Names{}), "Kokkos_ENABLE_IMPL_VIEW_LEGACY");
}

// Where Kokkos ignores a change, its two variants are the same code, and their ratio is noise.
CodingRule measure(const CodingChange& change, const std::vector<const Run*>& runs) {
  const bool uses_traits = std::ranges::any_of(change, &WorkloadRule::uses_memory_traits);
  CodingRule rule{change.front().advice, {}};
  for (const WorkloadRule& pair : change) {
    if (rule.applies_to.empty()) rule.applies_to = pair.applies_to;
  }
  for (const Run* run : runs) {
    Gains& gains = rule.by_run.emplace_back(gains_in(*run, change));
    if (gains.empty() || !uses_traits || honours_memory_traits(run->context())) continue;
    gains.clear();
    rule.ignored_by.push_back(run);
  }
  return rule;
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

// A large gain that the noise leaves in doubt makes a change neither worthwhile nor futile.
bool is_futile(const CodingRule& rule) {
  const Gains all = chained(rule.by_run);
  return !all.empty() && std::ranges::all_of(all, [](const Gain& gain) {
    return gain.ratio.interval && gain.ratio.value < least_gain_of_a_rule;
  });
}

// The workload's own code comes before the examples of the suite's rules.
Names example_code(const Gain& gain, const std::string& side) {
  constexpr std::size_t most_lines = 12;
  for (const Source& source : gain.results->sources) {
    const Names lines = marked_lines(source.text, gain.example, side);
    if (source.kernel == gain.after->of.kernel && !lines.empty()) return at_most(most_lines, lines);
  }
  return marked_lines(rule_examples().front().text, gain.example, side);
}

}  // namespace

// By the share of the time that is saved, since a large gain is set by what little is left.
bool Gain::helps_cuda_as_much() const {
  constexpr double nearly_all = 0.9;
  return in_cuda && 1 - 1 / *in_cuda >= nearly_all * (1 - 1 / ratio.value);
}

const Gain* CodingRule::gain_of_kokkos(std::size_t run) const {
  const Gain* furthest = nullptr;
  for (const Gain& gain : by_run.at(run)) {
    if (!gain.is_clear() || gain.helps_cuda_as_much()) continue;
    if (furthest == nullptr || gain.beyond_cuda() > furthest->beyond_cuda()) furthest = &gain;
  }
  return furthest;
}

Gain CodingRule::largest() const { return std::ranges::max(chained(by_run), {}, value_of); }
Gain CodingRule::smallest() const { return std::ranges::min(chained(by_run), {}, value_of); }

CodeChange Gain::code() const {
  CodeChange code;
  if (!example.empty()) code = {example_code(*this, "before"), example_code(*this, "after")};
  if (code.before.empty() || code.after.empty())
    code = {{policy_line(*before)}, {policy_line(*after)}};
  if (code.before == code.after || code.before == Names{""} || code.after == Names{""}) return {};
  const auto cut = [](const std::string& line) { return shortened(line, 300); };
  return {mapped(code.before, cut), mapped(code.after, cut)};
}

RankedRules ranked_rules(const std::vector<const Run*>& runs) {
  RankedRules rules;
  // A body may differ from its twin in more than its Views, so a gain here would prove nothing.
  const CodingRule pointers{"Replace Views with raw pointers", mapped(runs, gains_from_pointers)};
  if (is_futile(pointers)) rules.not_worthwhile.push_back(pointers);
  for (const CodingChange& change : changes_in(runs)) {
    const CodingRule rule = measure(change, runs);
    if (!rule.ignored_by.empty()) rules.ignored.push_back(rule);
    const Gains clear = all_where(chained(rule.by_run), std::mem_fn(&Gain::is_clear));
    if (!clear.empty())
      (std::ranges::all_of(clear, &Gain::helps_cuda_as_much) ? rules.general : rules.worthwhile)
          .push_back(rule);
    if (is_futile(rule)) rules.not_worthwhile.push_back(rule);
  }
  for (auto* list : {&rules.worthwhile, &rules.general}) {
    std::ranges::stable_sort(*list, std::greater{}, [](const CodingRule& rule) {
      const Gain* first = rule.gain_of_kokkos(0);
      return std::pair(first == nullptr ? 0 : first->beyond_cuda(), value_of(rule.largest()));
    });
  }
  return rules;
}

Gains gains_of(const std::string& advice, const Run& run) {
  for (const CodingChange& change : changes_in({&run})) {
    if (change.front().advice == advice) return measure(change, {&run}).by_run.front();
  }
  return {};
}

}  // namespace study
