// The coding rules as a report words them.
#include <algorithm>

#include "bench/base/lists.hpp"
#include "bench/base/text.hpp"
#include "bench/render/brief/brief.hpp"
#include "bench/render/document.hpp"

namespace study {
namespace {

constexpr std::size_t most_in_brief = 7;
constexpr std::size_t most_listed = 10;
constexpr std::size_t most_detailed = 60;
constexpr std::size_t longest_advice = 160;
constexpr double least_loss = 0.05;  // that is worth a warning

// The runs that measure the rule, and in which it has no clear gain.
Names runs_without_gain(const StagedStudy& staged, const CodingRule& rule) {
  Names names;
  for (std::size_t run = 0; run < staged.runs.size(); ++run) {
    const Gains& gains = rule.by_run[run];
    if (!gains.empty() && std::ranges::none_of(gains, &Gain::is_clear))
      names.push_back(staged.runs[run].name);
  }
  return names;
}

// "in CASE: 4.15x with 5.2.2 (CUDA too, 4.05x); in OTHER: 4.67x with 5.0.2; none with 4.7.1"
std::string gains_by_run(const StagedStudy& staged, const CodingRule& rule) {
  using RunGain = std::pair<std::string, const Gain*>;
  std::vector<RunGain> holds;
  for (std::size_t run = 0; run < staged.runs.size(); ++run) {
    const Gains& gains = rule.by_run[run];
    const auto clear = std::ranges::find_if(gains, &Gain::is_clear);
    if (clear != gains.end()) holds.emplace_back(staged.runs[run].name, &*clear);
  }
  Names parts;
  for (const auto& of_case : grouped(holds, [](auto& each) { return each.second->after->of; })) {
    const Gain& first = *of_case.front().second;
    Names figures = mapped(of_case, [](const RunGain& each) {
      return fmt::format("{} with {}", ratio_text(each.second->ratio.value), each.first);
    });
    if (const double in_cuda = first.in_cuda.value_or(1); in_cuda >= least_gain_of_a_rule)
      figures.front() += fmt::format(" (CUDA too, {})", ratio_text(in_cuda));
    parts.push_back(
        fmt::format("in {}: {}", staged.name_of_case(*first.after), join(figures, ", ")));
  }
  if (const Names fails = runs_without_gain(staged, rule); !fails.empty())
    parts.push_back("none with " + listed(fails));
  const Gain smallest = rule.smallest();
  if (!smallest.is_clear() && smallest.after->of != rule.largest().after->of)
    parts.push_back("elsewhere as little as " + ratio_text(smallest.ratio.value));
  return join(parts, "; ");
}

std::string uncapitalised(const std::string& advice) {
  return shortened(
      lower(advice.substr(0, 1)) + advice.substr(std::min<std::size_t>(1, advice.size())),
      longest_advice);
}

// "do this (1.00x)", or "(0.31x to 1.01x)" if it loses somewhere. If some runs ignore the change,
// it names the others.
std::string futile_change(const StagedStudy& staged, const CodingRule& rule) {
  const double least = rule.smallest().ratio.value;
  return fmt::format(
      "{} ({}{}{})", uncapitalised(rule.advice),
      least < 1 / least_gain_of_a_rule ? ratio_text(least) + " to " : "",
      ratio_text(rule.largest().ratio.value),
      rule.ignored_by.empty() ? "" : " with " + listed(runs_without_gain(staged, rule)));
}

std::string ignored_sentence(const std::vector<CodingRule>& rules) {
  Names versions;
  for (const CodingRule& rule : rules) {
    for (const Run* run : rule.ignored_by)
      add_once(versions, shortened(run->context().kokkos_version, 40));
  }
  const Names changes = mapped(rules, [](auto& rule) { return uncapitalised(rule.advice); });
  return fmt::format("Kokkos {} {} memory traits, so there it changes nothing to {}.",
                     listed(versions), versions.size() == 1 ? "ignores" : "ignore",
                     join(at_most(most_listed, changes), ", or to "));
}

std::string joined_items(const Names& items) {
  return join(with_rest_counted(items, most_listed, "and {} more"), "; ");
}

Table measurements_table(const StagedStudy& staged) {
  Table table{{"change", "case", "from", "to"}, "llll" + std::string(staged.runs.size(), 'r')};
  for (const StagedRun& run : staged.runs) table.header.push_back("gain with " + run.name);
  const RankedRules& rules = staged.rules;
  const auto all = chained<CodingRule>({rules.worthwhile, rules.general, rules.not_worthwhile});
  for (const CodingRule& rule : at_most(most_detailed, all)) {
    std::map<Case, Names> lines;
    for (std::size_t run = 0; run < staged.runs.size(); ++run) {
      for (const Gain& gain : at_most(most_listed, rule.by_run[run])) {
        Names cells{shortened(rule.advice, longest_advice), staged.name_of_case(*gain.after),
                    gain.before->variant, gain.after->variant};
        for (const StagedRun& each : staged.runs)
          cells.emplace_back(contains(rule.ignored_by, each.run) ? "ignored" : "");
        Names& line = lines.try_emplace(gain.after->of, cells).first->second;
        line[4 + run] = ratio_text(gain.ratio.value) +
                        aside(line[3] == gain.after->variant ? "" : gain.after->variant);
      }
    }
    for (const auto& [of, line] : lines) table.rows.push_back(line);
  }
  return table;
}

std::string numbered(const StagedStudy& staged, std::size_t rank) {
  return fmt::format("Rule {}. {}.", rank + 1,
                     shortened(staged.rules.worthwhile.at(rank).advice, longest_advice));
}

// For the leading run alone.
Document brief_rule(const StagedStudy& staged, std::size_t rank, const Gain& gain) {
  const CodingRule& rule = staged.rules.worthwhile.at(rank);
  const Gain& least = rule.by_run.front().back();
  const std::string loss =
      least.ratio.value < 1 - least_loss
          ? fmt::format(", and can lose ({} in {})", ratio_text(least.ratio.value),
                        staged.name_of_case(*least.after))
          : "";
  const double cuda_gain = gain.in_cuda.value_or(1);
  const std::string in_cuda =
      cuda_gain < least_gain_of_a_rule ? "" : "; CUDA gains " + ratio_text(cuda_gain);
  const std::string when = rule.applies_to.empty()
                               ? "Measure before you follow it"
                               : "Follow it for " + shortened(rule.applies_to, longest_advice);
  return {Lines{{numbered(staged, rank),
                 fmt::format("  {}. It gains {} ({}{}){}.", when, ratio_text(gain.ratio.value),
                             title_of(staged, *gain.after), in_cuda, loss)}},
          gain.code()};
}

Document detailed_rule(const StagedStudy& staged, const std::string& opening,
                       const CodingRule& rule) {
  return {Lines{{opening, fmt::format("  It gains {}.", gains_by_run(staged, rule))}},
          rule.largest().code()};
}

Document not_worth_doing(const StagedStudy& staged) {
  const Names futile =
      mapped(staged.rules.not_worthwhile, [&](auto& rule) { return futile_change(staged, rule); });
  Names sentences;
  if (!futile.empty())
    sentences.push_back(fmt::format("Do not bother to {}.", joined_items(futile)));
  if (!staged.rules.ignored.empty()) sentences.push_back(ignored_sentence(staged.rules.ignored));
  if (sentences.empty()) return {};
  return {Heading{"Not worth doing in these cases, with the most that each gains"},
          Lines{{join(sentences, " ")}}};
}

}  // namespace

void add_rules(Brief& brief, const StagedStudy& staged) {
  const auto& rules = staged.rules.worthwhile;
  for (std::size_t rank = 0; rank < std::min(most_in_brief, rules.size()); ++rank) {
    if (const Gain* gain = rules[rank].gain_of_kokkos(0))
      brief.rules.push_back(brief_rule(staged, rank, *gain));
  }
  brief.rules_opening = {Heading{"The rules: the code before (-) and after (+)"}};
  if (brief.rules.empty())
    brief.rules_opening = {
        Heading{"The rules"},
        paragraph("No small change surely gains {:g}x in Kokkos alone.", least_gain_of_a_rule)};
  Names rest;
  if (const auto more = std::ssize(rules) - std::ssize(brief.rules); more > 0)
    rest.push_back(counted(more, "more rule"));
  if (const auto general = std::ssize(staged.rules.general); general > 0)
    rest.push_back(fmt::format("{} that CUDA gains as much from", counted(general, "change")));
  if (const auto futile = std::ssize(staged.rules.not_worthwhile); futile > 0)
    rest.push_back(fmt::format("{} not worth making", counted(futile, "change")));
  if (!rest.empty()) brief.rules_ending = {paragraph("The detail has {}.", listed(rest))};
}

Document rule_details(const StagedStudy& staged) {
  Document document;
  const RankedRules& rules = staged.rules;
  if (!rules.worthwhile.empty()) document.emplace_back(Heading{"Every rule, in every run"});
  for (std::size_t rank = 0; const CodingRule& rule : at_most(most_detailed, rules.worthwhile))
    append(document, detailed_rule(staged, numbered(staged, rank++), rule));
  if (!rules.general.empty())
    document.emplace_back(Heading{"General advice, which helps CUDA as much"});
  for (const CodingRule& rule : at_most(most_detailed, rules.general))
    append(document, detailed_rule(staged, shortened(rule.advice, longest_advice) + ".", rule));
  append(document, not_worth_doing(staged));
  if (const Table table = measurements_table(staged); !table.rows.empty())
    append(document, {Heading{"Every change, in every case that measures it"}, table});
  return document;
}

}  // namespace study
