#include "bench/analysis/brief/stages.hpp"

#include <algorithm>

#include "bench/analysis/rules/kokkos_facts.hpp"
#include "bench/analysis/suite/explanation.hpp"
#include "bench/analysis/suite/faithful_port.hpp"
#include "bench/base/lists.hpp"
#include "bench/base/text.hpp"

namespace study {
namespace {

bool has_ratio(const Run* run) {
  return std::ranges::any_of(run->cases, [](const auto& each) {
    const auto& verdicts = each.second.verdicts;
    return verdict_on(Basis::as_written, verdicts) || verdict_on(Basis::best, verdicts);
  });
}

std::vector<const Run*> in_order_of_interest(const Study& study) {
  const auto all = all_where(mapped(study.runs, [](const Run& run) { return &run; }), has_ratio);
  std::vector<const Run*> ordered;
  for (auto& of_gpu : grouped(all, [](const Run* run) { return run->context().device.name; })) {
    std::ranges::stable_sort(of_gpu, std::greater{}, [](const Run* run) {
      return version_numbers(run->context().kokkos_version);
    });
    append(ordered, of_gpu);
  }
  return ordered;
}

std::string short_name(const Run& run, const std::vector<const Run*>& runs) {
  const auto name_of_run = [&](const Run* each) {
    const Context& context = each->context();
    const bool is_first_gpu = context.device.name == runs.front()->context().device.name;
    return fmt::format("{}{}{}", context.kokkos_version, context.note.empty() ? "" : "*",
                       is_first_gpu ? "" : " on " + gpu_text(context));
  };
  const std::string name = name_of_run(&run);
  const bool is_unique = std::ranges::count(runs, name, name_of_run) == 1;
  const auto number = std::ranges::find(runs, &run) - runs.begin() + 1;
  return shortened(name, 40) + (is_unique ? "" : fmt::format(" (run {})", number));
}

// The fixed list: each rule that says where it applies is followed there, whether it gains or not.
StageRatio after_rules(StageRatio port, const MeasuredCase& measured) {
  for (const WorkloadRule& rule : measured.results->rules) {
    if (rule.kernel != measured.of().kernel || rule.applies_to.empty() ||
        rule.before != port.kokkos->variant)
      continue;
    const auto changed = against_partner(measured, rule.after, port.native);
    if (!changed) continue;
    port = {changed->subject, changed->baseline, changed->ratio, port.followed};
    port.followed.push_back(rule.advice);
  }
  return port;
}

void add_case(StagedRun& run, const MeasuredCase& measured) {
  const auto add = [&](Stage stage, const StageRatio& ratio) {
    run.by_stage.at(static_cast<std::size_t>(stage)).emplace(measured.of(), ratio);
  };
  for (const auto& [stage, verdict] :
       {std::pair{Stage::as_written, verdict_on(Basis::as_written, measured.verdicts)},
        {Stage::faithful_port, faithful_port(measured)},
        {Stage::best, verdict_on(Basis::best, measured.verdicts)}}) {
    if (verdict) add(stage, {verdict->subject, verdict->baseline, verdict->ratio});
  }
  if (const StageRatio* port = run.find(Stage::faithful_port, measured.of()))
    add(Stage::with_rules, after_rules(*port, measured));
  if (run.find(Stage::as_written, measured.of()) == nullptr) return;
  if (const auto whole = explain(measured.rows, measured.context().margin_percent).whole)
    add(Stage::against_best, {whole->from, whole->to, whole->ratio});
}

}  // namespace

const StageRatio* StagedRun::find(Stage stage, const Case& of) const {
  return at(stage).contains(of) ? &at(stage).at(of) : nullptr;
}

std::vector<Case> StagedRun::cases() const {
  return mapped(run->cases, [](const auto& each) { return each.first; });
}

StagedStudy staged(const Study& study, std::size_t most_runs) {
  const auto all = in_order_of_interest(study);
  const auto runs = at_most(most_runs, all);
  StagedStudy result{&study, {}, all.size() - runs.size(), ranked_rules(runs)};
  for (const Run* run : runs) {
    StagedRun& added = result.runs.emplace_back(StagedRun{run, short_name(*run, runs)});
    for (const auto& [of, measured] : run->cases) add_case(added, measured);
  }
  return result;
}

std::optional<StageSummary> summarise(const StagedRun& run, Stage stage) {
  if (run.at(stage).empty()) return std::nullopt;
  const auto cases = mapped(run.at(stage), [](const auto& each) { return &each.second; });
  const auto value_of = [](const StageRatio* each) { return each->ratio.value; };
  StageSummary summary{0, {}, cases.size()};
  std::vector<double> medians;
  for (const auto& workload : grouped(cases, [](auto* each) { return each->kokkos->of.kernel; })) {
    medians.push_back(median(mapped(workload, value_of)));
    summary.worst.push_back(std::ranges::max(workload, {}, value_of));
  }
  std::ranges::stable_sort(summary.worst, std::greater{}, value_of);
  summary.median = median(medians);
  return summary;
}

}  // namespace study
