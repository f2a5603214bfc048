// The tables of the four published runs of the whole suite.
#include <algorithm>

#include "bench/analysis/brief/on_cpu.hpp"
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
  return fmt::format("{}\n{}\n", as_markdown({table}), answers(published_suites()).at(1).sentence);
}

std::string suite_table(const Names& /*none*/) {
  Table table{{"workload", "which is"}, "clrrr"};
  append(table.header, mapped(fair_stages, name_of<Stage>));
  for (const auto& cases : grouped(all_cases(), std::mem_fn(&Case::kernel))) {
    Names& cells = table.rows.emplace_back(
        Names{cases[0].kernel, declaration_of(*published_suites().study, cases[0].kernel).title});
    for (const Stage stage : fair_stages)
      cells.push_back(ratio_text(std::ranges::max(
          mapped(cases, [&](const Case& of) { return lead().find(stage, of)->ratio.value; }))));
  }
  return as_markdown({table});
}

std::string rules_table(const Names& /*none*/) {
  const StagedStudy& suites = published_suites();
  Table table{{"rule", "follow it for"}, "ll" + std::string(suites.runs.size(), 'r')};
  append(table.header, mapped(suites.runs, &StagedRun::name));
  for (const CodingRule& rule : suites.rules.worthwhile) {
    append(table.rows.emplace_back(
               Names{rule.advice, rule.applies_to.empty() ? "(measure first)" : rule.applies_to}),
           mapped(rule.by_run,
                  [](const Gains& gains) { return ratio_text(gains.at(0).ratio.value); }));
  }
  return as_markdown({table});
}

std::string features_table(const Names& /*none*/) {
  const StagedRun& other_gpu = published_suites().runs.back();
  Table table{{"case", "the fastest CUDA uses", "gain over other CUDA", "best", "best on H200"},
              "llrrr"};
  for (const auto& [of, best] : lead().at(Stage::best)) {
    if (best.native->feature.empty()) continue;
    const Row* plain = fastest_without_feature(lead().run->find(of)->rows);
    table.rows.push_back({published_suites().study->names.at(of), best.native->feature,
                          ratio_text(median_us(*plain) / median_us(*best.native)),
                          ratio_text(best.ratio.value),
                          ratio_text(other_gpu.find(Stage::best, of)->ratio.value)});
  }
  return as_markdown({table});
}

std::string cpu_table(const Names& gpu_and_cpu) {
  const StagedStudy stages = staged(study_of(gpu_and_cpu));
  const OnCpu both = on_cpu(stages).value_or(OnCpu{});
  Table table{{fmt::format("share of its own ceiling, median of {} workloads",
                           beyond_the_caches(both).size()),
               "first port", "tuned for the GPU"},
              "lrr"};
  for (const auto& [name, machine] :
       {std::pair{"H100, Kokkos 5.2.2*", &PortedCase::on_gpu}, {"CPU", &PortedCase::on_cpu}}) {
    const CeilingShares shares = median_shares(both, machine).value_or(CeilingShares{});
    table.rows.push_back({name, percent_text(shares.first_port), percent_text(shares.gpu_tuned)});
  }
  return as_markdown({table});
}

}  // namespace study::doc_tables
