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
  return lower(advice.substr(0, 1)) + advice.substr(1);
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
  auto all = staged.rules.worthwhile;
  append(all, staged.rules.not_worthwhile);
  for (const CodingRule& rule : at_most(most_detailed, all)) {
    std::map<Case, Names> lines;
    for (std::size_t run = 0; run < staged.runs.size(); ++run) {
      for (const Gain& gain : at_most(most_listed, rule.by_run[run])) {
        Names cells{rule.advice, staged.name_of_case(*gain.after), gain.before->variant,
                    gain.after->variant};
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

Document rule_document(const StagedStudy& staged, std::size_t rank) {
  const CodingRule& rule = staged.rules.worthwhile.at(rank);
  return {Lines{{fmt::format("Rule {}. {}.", rank + 1, rule.advice),
                 fmt::format("  It gains {}.", gains_by_run(staged, rule))}},
          rule.code()};
}

// Names the rules that the brief has no room for, and what is not worth doing.
Document rules_ending(const StagedStudy& staged) {
  const auto& [worthwhile, not_worthwhile, ignored] = staged.rules;
  Names smaller;
  for (std::size_t rank = most_in_brief; rank < worthwhile.size(); ++rank) {
    const CodingRule& rule = worthwhile[rank];
    const Names fails = runs_without_gain(staged, rule);
    smaller.push_back(fmt::format("{}. {} ({}{})", rank + 1, uncapitalised(rule.advice),
                                  ratio_text(rule.largest().ratio.value),
                                  fails.empty() ? "" : ", but none with " + listed(fails)));
  }
  Document document;
  if (!smaller.empty())
    append(document, {Heading{"Smaller rules, whose code is in the detail"},
                      Lines{{joined_items(smaller) + "."}}});
  const Names futile =
      mapped(not_worthwhile, [&](auto& rule) { return futile_change(staged, rule); });
  Names sentences;
  if (!futile.empty())
    sentences.push_back(fmt::format("Do not bother to {}.", joined_items(futile)));
  if (!ignored.empty()) sentences.push_back(ignored_sentence(ignored));
  if (!sentences.empty())
    append(document, {Heading{"Not worth doing in these cases, with the most that each gains"},
                      Lines{{join(sentences, " ")}}});
  return document;
}

}  // namespace

void add_rules(Brief& brief, const StagedStudy& staged) {
  const std::size_t count = std::min(most_in_brief, staged.rules.worthwhile.size());
  if (count > 0) {
    brief.rules_opening = {
        Heading{"The rules, by their largest gain: the time before (-) over the time after (+)"}};
  } else {
    brief.rules_opening = {
        Heading{"The rules"},
        paragraph("No small change that was measured surely gains {:g}x.", least_gain_of_a_rule)};
  }
  for (std::size_t rank = 0; rank < count; ++rank)
    brief.rules.push_back(rule_document(staged, rank));
  brief.rules_ending = rules_ending(staged);
}

Document rule_details(const StagedStudy& staged) {
  Document document;
  const std::size_t count = std::min(most_detailed, staged.rules.worthwhile.size());
  if (count > most_in_brief) document.emplace_back(Heading{"The smaller rules"});
  for (std::size_t rank = most_in_brief; rank < count; ++rank)
    append(document, rule_document(staged, rank));
  if (const Table table = measurements_table(staged); !table.rows.empty())
    append(document, {Heading{"Every change, in every case that measures it"}, table});
  return document;
}

}  // namespace study
