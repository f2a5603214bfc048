#include "bench/render/brief/brief.hpp"

#include <algorithm>

#include "bench/analysis/brief/limits.hpp"
#include "bench/analysis/brief/tuning_cost.hpp"
#include "bench/analysis/suite/caveats.hpp"
#include "bench/analysis/suite/headlines.hpp"
#include "bench/base/lists.hpp"
#include "bench/base/text.hpp"
#include "bench/render/document.hpp"
#include "bench/results/suite/rates.hpp"

namespace study {
namespace {

constexpr std::size_t most_warnings = 4;
constexpr std::size_t most_lines = 100;

std::string scope_of(const StagedRun& lead) {
  const auto cases = lead.cases();
  const auto workloads = grouped(cases, std::mem_fn(&Case::kernel));
  return fmt::format("{}: {} of {}.", shortened(lead.run->label, 300),
                     counted(std::ssize(cases), "case"),
                     counted(std::ssize(workloads), "workload"));
}

Names warnings_of(const Study& study, const TeamPrograms& programs) {
  Names all = study.run_caveats;
  if (!programs.mixes.empty() && programs.mixes.front().trace != nullptr) {
    const Mix& mix = programs.mixes.front();
    for (const Caveat& caveat : mix.trace->derived.caveats)
      all.push_back(caveat_sentence(caveat, mix.name));
  }
  return with_rest_counted(all, most_warnings, "And {} more, in the detail.");
}

// Against tuned CUDA, a first port loses by three things, of which only one is the cost of Kokkos.
Document dropped_tuning(const StagedStudy& staged) {
  const StagedRun& lead = staged.runs.front();
  Table table{{"case", "trap", name_of(Stage::faithful_port), "dropped tuning",
               name_of(Stage::against_best)},
              "lrrrr"};
  for (const Case& of : at_most(most_lines, lead.cases())) {
    const StageRatio* port = lead.find(Stage::faithful_port, of);
    const StageRatio* whole = lead.find(Stage::against_best, of);
    if (port == nullptr || whole == nullptr) continue;
    const auto between = [](const Row* slow, const Row* fast) {
      return ratio_text(median_us(*slow) / median_us(*fast));
    };
    table.rows.push_back({staged.study->names.at(of),
                          whole->kokkos == port->kokkos ? "" : between(whole->kokkos, port->kokkos),
                          ratio_text(port->ratio.value), between(port->native, whole->native),
                          ratio_text(whole->ratio.value)});
  }
  if (table.rows.empty()) return {};
  return {Heading{"If your CUDA is already tuned"},
          paragraph("A port that drops its tuning loses what plain CUDA loses against tuned "
                    "CUDA, which is no cost of Kokkos. The three factors multiply to about the "
                    "last column. The Kokkos is {}.",
                    lead.name),
          table};
}

Lines tuning_sentence(const StagedStudy& staged) {
  const auto costs = tuning_costs(staged);
  if (costs.empty())
    return paragraph("No count: it needs first ports and tuned variants, with their source.");
  const auto most = std::ranges::max(costs, {}, &TuningCost::kokkos_lines);
  if (costs.size() == 1)
    return paragraph(
        "Tuning {} adds {} to the CUDA and {} to the Kokkos; the two share {} of them.",
        most.workload, counted(most.cuda_lines, "line"), most.kokkos_lines, most.shared_lines);
  const auto middle = [&](Index TuningCost::*lines) {
    return median(mapped(costs, [&](auto& each) { return static_cast<double>(each.*lines); }));
  };
  const auto total = [&](Index TuningCost::*lines) {
    Index sum = 0;
    for (const TuningCost& each : costs) sum += each.*lines;
    return sum;
  };
  return paragraph(
      "Tuning adds {:.0f} lines of CUDA and {:.0f} of Kokkos to the median workload, and {} and {} "
      "to {}. Over {} that is {} and {} lines, of which the two sides share {}.",
      middle(&TuningCost::cuda_lines), middle(&TuningCost::kokkos_lines), most.cuda_lines,
      most.kokkos_lines, most.workload, counted(std::ssize(costs), "workload"),
      total(&TuningCost::cuda_lines), total(&TuningCost::kokkos_lines),
      total(&TuningCost::shared_lines));
}

}  // namespace

std::string title_of(const StagedStudy& staged, const Row& row) {
  const std::string title = declaration_of(*staged.study, row.of.kernel).title;
  return shortened(title.empty() ? row.of.kernel : title, 60);
}

std::string range_text(const std::vector<double>& ratios) {
  if (ratios.empty()) return "";
  const std::string low = ratio_text(std::ranges::min(ratios));
  const std::string high = ratio_text(std::ranges::max(ratios));
  return low == high ? low : fmt::format("{} to {}", low, high);
}

Brief make_brief(const StagedStudy& staged, const TeamPrograms& programs) {
  if (staged.runs.empty()) return {};
  Brief brief{scope_of(staged.runs.front()), warnings_of(*staged.study, programs),
              mix_summary(staged, programs), answers(staged)};
  append(brief.own_program, {Lines{fleet_headlines(*staged.study)}});
  add_rules(brief, staged);
  brief.versions = {Heading{"Stages and Kokkos versions"}, Lines{{version_sentence(staged)}}};
  brief.stages = stages_table(staged, {fair_stages.begin(), fair_stages.end()});
  brief.tuning = {Heading{"What tuning costs"}, tuning_sentence(staged)};
  brief.limits = {Heading{"Caveats"}, Lines{limits_of_answer(staged)}};
  return brief;
}

Document as_document(const Brief& brief) {
  if (brief.answers.empty()) return {};
  Document opening{Lines{{brief.scope}}, Lines{brief.warnings}};
  append(opening, brief.own_program);
  for (const auto& [question, sentence, axis, bars, remark] : brief.answers) {
    Table table{{"", axis}, "lr"};
    for (const Answer::Bar& bar : bars) table.rows.push_back({bar.name, bar.text});
    append(opening, {Heading{question}, Lines{non_empty({sentence, remark})}, table});
  }
  return chained<Document::value_type>({opening,
                                        brief.rules_opening,
                                        chained(brief.rules),
                                        brief.rules_ending,
                                        brief.versions,
                                        {brief.stages},
                                        brief.tuning,
                                        brief.limits});
}

Document behind_the_brief(const StagedStudy& staged, const TeamPrograms& programs) {
  Document document = chained<Document::value_type>(
      {rule_details(staged),
       mix_details(staged, programs),
       cpu_details(staged),
       {Heading{"With the traps, and against tuned CUDA"},
        stages_table(staged, {Stage::as_written, Stage::against_best})},
       dropped_tuning(staged)});
  Table table{{"workload", "which is", "CUDA", "Kokkos", "shared by both"}, "llrrr"};
  for (const auto& [workload, cuda, kokkos, shared] : at_most(most_lines, tuning_costs(staged)))
    table.rows.push_back({workload, shortened(declaration_of(*staged.study, workload).title, 60),
                          std::to_string(cuda), std::to_string(kokkos), std::to_string(shared)});
  if (!table.rows.empty()) append(document, {Heading{"Lines of code that tuning adds"}, table});
  return document;
}

}  // namespace study
