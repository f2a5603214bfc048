// The tables of the four published runs of the whole suite.
#include <algorithm>

#include "bench/analysis/gates/comparison.hpp"
#include "bench/analysis/suite/caveats.hpp"
#include "bench/analysis/suite/explanation.hpp"
#include "bench/base/lists.hpp"
#include "bench/base/text.hpp"
#include "bench/render/document.hpp"
#include "bench/results/suite/rates.hpp"
#include "setup/doc_tables/tables.hpp"

namespace study::doc_tables {
namespace {

const StagedRun& lead() { return published_suites().runs.front(); }
const std::vector<Case>& all_cases() { return published_suites().study->cases; }
const std::string& short_name(const Case& of) { return published_suites().study->names.at(of); }

Rows of_variant(const MeasuredCase& measured, const std::string& variant) {
  return all_where(measured.rows, [&](const Row* row) { return row->variant == variant; });
}

std::string three_ratios(const MeasuredCase& measured) {
  return join(mapped(std::array{Basis::as_written, Basis::like_for_like, Basis::best},
                     [&](Basis basis) { return ratio_cell(measured, basis); }),
              " / ");
}

Names gain_cells(const CodingRule& rule) {
  Names cells;
  for (const StagedRun& run : published_suites().runs) {
    const auto gains =
        mapped(rule.by_run.at(cells.size()), [](auto& gain) { return gain.ratio.value; });
    cells.push_back(contains(rule.ignored_by, run.run) ? "ignored" : range_text(gains));
  }
  return cells;
}

// A variant's best time in each case. With `unless_near`, nothing if all are within 1.1x of those.
Names time_cells(const Run& run, const std::vector<Case>& cases, const Row& variant,
                 const Run* unless_near = nullptr) {
  const auto best = [&](const Run& in, const Case& of) {
    return fastest(of_variant(*in.find(of), variant.variant), variant.impl);
  };
  bool differs = unless_near == nullptr;
  Names cells;
  for (const Case& of : cases) {
    const Row* row = best(run, of);
    const Row* other = unless_near == nullptr ? nullptr : best(*unless_near, of);
    cells.push_back(row == nullptr ? "" : time_text(median_us(*row)));
    if (row != nullptr && other != nullptr)
      differs |= std::abs(std::log(median_us(*row) / median_us(*other))) > std::log(1.1);
  }
  return differs ? cells : Names{};
}

}  // namespace

std::string answer_text(const Names& /*none*/) {
  Table table{{"Kokkos's time over CUDA's", "median workload", "worst", "which is"}, "lrrl"};
  for (const auto& [stage, words] :
       {std::pair{Stage::faithful_port, "a faithful port, with Kokkos's defaults"},
        {Stage::with_rules, "after a fixed list of rules"},
        {Stage::best, "with both sides tuned"}}) {
    const StageSummary summary = summarise(lead(), stage).value_or(StageSummary{});
    const StageRatio& worst = *summary.worst.at(0);
    table.rows.push_back({words, ratio_text(summary.median), ratio_text(worst.ratio.value),
                          title_of(published_suites(), *worst.kokkos)});
  }
  return as_markdown({table});
}

std::string suite_table(const Names& /*none*/) {
  Table table{{"case", "as written", "with the rules", "like for like", "all twins", "best",
               "best native", "native / vendor", "caveats"},
              "lrrrrrlll"};
  for (const Case& of : all_cases()) {
    const MeasuredCase& measured = *lead().run->find(of);
    table.rows.push_back(
        {case_text(of), ratio_cell(measured, Basis::as_written),
         ratio_text(lead().find(Stage::with_rules, of)->ratio.value),
         ratio_cell(measured, Basis::like_for_like),
         range_text(mapped(measured.twins, [](const Verdict& pair) { return pair.ratio.value; })),
         ratio_cell(measured, Basis::best), best_native_cell(measured), vendor_cell(measured),
         caveat_ids(measured.caveats)});
  }
  return fmt::format("The ceilings were {}.\n\n{}",
                     ceilings_text(lead().run->context().ceilings_gbps), as_markdown({table}));
}

std::string differences_table(const Names& runs) {
  std::vector<const StagedRun*> shown{&lead()};
  for (const std::string& place : runs)
    shown.push_back(&published_suites().runs.at(std::stoul(place)));
  Table table{{"as written / like for like / best"}, "l" + std::string(shown.size(), 'r') + "l"};
  append(table.header, mapped(shown, &StagedRun::name));
  table.header.emplace_back("caveats");
  for (const Case& of : all_cases()) {
    const auto cases = mapped(shown, [&](const StagedRun* run) { return run->run->find(of); });
    bool differs = false;
    Caveats caveats;
    for (const MeasuredCase* each : cases) {
      append(caveats, each->caveats);
      for (const VerdictChange& change : compare_verdicts(*cases.front(), *each))
        differs |= is_real(change.ratio) && size_of_change(change) > std::log(1.05);
    }
    if (!differs && caveats.empty()) continue;
    Names& cells = table.rows.emplace_back(Names{short_name(of)});
    for (const MeasuredCase* each : cases) cells.push_back(three_ratios(*each));
    cells.push_back(caveat_ids(caveats));
  }
  return as_markdown({table});
}

std::string rules_table(const Names& /*none*/) {
  const StagedStudy& suites = published_suites();
  const auto table_of = [&](const char* title, const std::vector<CodingRule>& rules, bool ranked) {
    Table table{{title, "measured in"}, "ll" + std::string(suites.runs.size(), 'r')};
    append(table.header, mapped(suites.runs, &StagedRun::name));
    for (const CodingRule& rule : rules) {
      Names workloads;
      for (const Gains& gains : rule.by_run) {
        for (const Gain& gain : gains) add_once(workloads, gain.after->of.kernel);
      }
      const std::string rank = ranked ? fmt::format("{}. ", table.rows.size() + 1) : "";
      append(table.rows.emplace_back(Names{rank + rule.advice, listed(workloads, 5)}),
             gain_cells(rule));
    }
    return table;
  };
  return as_markdown({table_of("rule", suites.rules.worthwhile, true),
                      table_of("not worth doing", suites.rules.not_worthwhile, false)});
}

std::string launches_table(const Names& /*none*/) {
  const auto of = std::ranges::find(all_cases(), "launch", &Case::kernel);
  const MeasuredCase& measured = *lead().run->find(*of);
  Table table{{"Kokkos variant", "native", "Kokkos", "difference"}, "lrrr"};
  for (const Row* row : measured.rows) {
    const Row* twin = fastest(of_variant(measured, row->twin), Impl::native);
    if (row->impl != Impl::kokkos || !row->timed() || twin == nullptr) continue;
    const auto cell = [](double microseconds) { return fixed(microseconds, 2) + " us"; };
    table.rows.push_back({fmt::format("{}: {}", row->variant, row->summary),
                          cell(per_launch_us(*twin)), cell(per_launch_us(*row)),
                          cell(per_launch_us(*row) - per_launch_us(*twin))});
  }
  return as_markdown({table});
}

std::string left_by_tuning_table(const Names& /*none*/) {
  constexpr double notable = 1.03;
  Table table{{"case", "best", "native", "Kokkos", "registers", "measured cause"}, "lrrrrl"};
  for (const Case& of : all_cases()) {
    const MeasuredCase& measured = *lead().run->find(of);
    const StageRatio& best = *lead().find(Stage::best, of);
    if (best.ratio.value <= notable) continue;
    const auto causes = evidence_for({StepKind::verdict, best.kokkos, best.native, best.ratio},
                                     measured.rows, measured.context())
                            .causes;
    table.rows.push_back({short_name(of), ratio_text(best.ratio.value),
                          time_text(median(best.native->final_samples)),
                          time_text(median(best.kokkos->final_samples)),
                          fmt::format("{} / {}", main_launch(*best.native)->registers,
                                      main_launch(*best.kokkos)->registers),
                          causes.empty() ? "none" : name_of(causes.front().cause)});
  }
  return fmt::format(
      "Best Kokkos takes at most {:g}x the time of best native in {} of the {} cases. "
      "These are the others.\n\n{}",
      notable, all_cases().size() - table.rows.size(), all_cases().size(), as_markdown({table}));
}

std::string variants_table(const Names& workload) {
  const auto cases = all_where(all_cases(), [&](auto& of) { return of.kernel == workload.at(0); });
  Table table{{"variant", "what it does"}, "ll" + std::string(cases.size(), 'r')};
  for (const Case& of : cases) {
    const std::string traits = trim(short_name(of).substr(of.kernel.size()));
    table.header.push_back(traits.empty() ? "time" : traits);
  }
  Rows rows;
  for (const Case& of : cases) append(rows, lead().run->find(of)->rows);
  std::erase_if(rows, [](const Row* row) { return !row->timed() || row->impl == Impl::control; });
  std::ranges::stable_sort(rows, {}, &Row::impl);
  for (const Rows& same :
       grouped(rows, [](auto* row) { return std::pair(row->impl, row->variant); })) {
    const Row& variant = *same.front();
    const std::string name = fmt::format("{} {}", name_of(variant.impl), variant.variant);
    append(table.rows.emplace_back(Names{name, variant.summary}),
           time_cells(*lead().run, cases, variant));
    for (const StagedRun& older : published_suites().runs) {
      if (variant.impl != Impl::kokkos ||
          older.run->context().device.name != lead().run->context().device.name)
        continue;
      const Names cells = time_cells(*older.run, cases, variant, lead().run);
      if (!cells.empty())
        append(table.rows.emplace_back(Names{"", "the same with " + older.name}), cells);
    }
  }
  return as_markdown({table});
}

std::string causes_table(const Names& /*none*/) {
  Table table{{"Kokkos", "steps", "with a measured cause", "the others are in"}, "lrrl"};
  for (const StagedRun& run : published_suites().runs) {
    if (std::ranges::none_of(run.run->files.front()->results.rows,
                             [](const Row& row) { return row.counters.has_value(); }))
      continue;
    int steps = 0;
    int explained = 0;
    Names others;
    for (const auto& [of, measured] : run.run->cases) {
      for (const Step& step : explain(measured.rows, measured.context().margin_percent).steps) {
        if (std::abs(std::log(step.ratio.value)) <= std::log(1.05)) continue;
        ++steps;
        if (evidence_for(step, measured.rows, measured.context()).causes.empty()) {
          add_once(others, of.kernel);
        } else {
          ++explained;
        }
      }
    }
    table.rows.push_back(
        {run.name, std::to_string(steps), std::to_string(explained), listed(others)});
  }
  return as_markdown({table});
}

}  // namespace study::doc_tables
