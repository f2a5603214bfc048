#include "bench/render/brief/brief.hpp"

#include <algorithm>

#include "bench/analysis/brief/answer.hpp"
#include "bench/analysis/suite/caveats.hpp"
#include "bench/analysis/suite/headlines.hpp"
#include "bench/base/lists.hpp"
#include "bench/base/text.hpp"
#include "bench/render/document.hpp"

namespace study {
namespace {

constexpr std::size_t most_warnings = 4;

std::string scope_of(const StagedRun& lead) {
  const auto cases = lead.cases();
  const auto workloads = grouped(cases, std::mem_fn(&Case::kernel));
  return fmt::format("{}: {} of {}. A cost is Kokkos's time over CUDA's.",
                     shortened(lead.run->label, 300), counted(std::ssize(cases), "case"),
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

std::string title_of(const Study& study, const std::string& workload) {
  return shortened(declaration_of(study, workload).title, 60);
}

Table stages_table(const StagedStudy& staged) {
  Table table{{"Kokkos / CUDA", "Kokkos", "median", "worst", "worst case", "which is"}, "llrrll"};
  for (const Stage stage : all_stages) {
    for (const StagedRun& run : staged.runs) {
      if (const auto summary = summarise(run, stage))
        table.rows.push_back({stage_title(stage), run.name, ratio_text(summary->median),
                              ratio_text(summary->worst->ratio.value),
                              staged.name_of_case(*summary->worst->kokkos),
                              title_of(*staged.study, summary->worst->kokkos->of.kernel)});
    }
  }
  return table;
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

std::string stage_title(Stage stage) {
  return Names{"as written", "with the rules", "both tuned", "as written, against best CUDA"}.at(
      static_cast<std::size_t>(stage));
}

std::string range_text(const std::vector<double>& ratios) {
  if (ratios.empty()) return "";
  const std::string low = ratio_text(std::ranges::min(ratios));
  const std::string high = ratio_text(std::ranges::max(ratios));
  return low == high ? low : fmt::format("{} to {}", low, high);
}

Brief make_brief(const StagedStudy& staged, const TeamPrograms& programs) {
  if (staged.runs.empty()) return {};
  Brief brief{scope_of(staged.runs.front()), warnings_of(*staged.study, programs), answer(staged),
              stages_table(staged)};
  append(brief.answer, fleet_headlines(*staged.study));
  brief.mix = mix_summary(staged, programs);
  add_rules(brief, staged);
  brief.tuning = {Heading{"What tuning costs"}, tuning_sentence(staged)};
  brief.limits = {Heading{"Caveats"}, Lines{limits_of_answer(staged)}};
  return brief;
}

Document as_document(const Brief& brief) {
  if (brief.answer.empty()) return {};
  const Document opening{Lines{{brief.scope}}, Lines{brief.warnings}, Heading{"The answer"},
                         Lines{brief.answer}, brief.stages};
  return chained(std::vector{opening, brief.mix, brief.rules_opening, chained(brief.rules),
                             brief.rules_ending, brief.tuning, brief.limits});
}

Document behind_the_brief(const StagedStudy& staged, const TeamPrograms& programs) {
  Document document = rule_details(staged);
  append(document, mix_details(staged, programs));
  Table table{{"workload", "which is", "CUDA", "Kokkos", "shared by both"}, "llrrr"};
  for (const auto& [workload, cuda, kokkos, shared] : at_most(100, tuning_costs(staged)))
    table.rows.push_back({workload, title_of(*staged.study, workload), std::to_string(cuda),
                          std::to_string(kokkos), std::to_string(shared)});
  if (!table.rows.empty()) append(document, {Heading{"Lines of code that tuning adds"}, table});
  return document;
}

}  // namespace study
