#include "bench/analysis/brief/stages.hpp"

#include <algorithm>

#include "bench/analysis/rules/kokkos_facts.hpp"
#include "bench/analysis/suite/explanation.hpp"
#include "bench/base/lists.hpp"
#include "bench/base/text.hpp"
#include "bench/results/suite/rates.hpp"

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

// The first port after the rule that gains most in its case, if any does. A rule that loses in any
// case of the run is not followed.
StageRatio after_rules(StageRatio port, const MeasuredCase& measured, const RankedRules& rules,
                       std::size_t run) {
  constexpr double clear_loss = 0.95;
  double to_beat = 1 + measured.context().margin_percent / 100;
  for (std::size_t rank = 0; rank < rules.worthwhile.size(); ++rank) {
    const Gains& gains = rules.worthwhile[rank].by_run.at(run);
    if (gains.empty() || gains.back().ratio.value < clear_loss) continue;
    for (const Gain& gain : gains) {
      const bool is_of_port = gain.before->as_written && gain.before->of == measured.of();
      if (!is_of_port || gain.ratio.value <= to_beat) continue;
      to_beat = gain.ratio.value;
      port.kokkos = gain.after;
      port.rule = rank;
    }
  }
  if (!port.rule) return port;
  // CUDA gets the same care as Kokkos did: the same change where it has one, and its best block.
  const Rows rivals = all_where(measured.rows, [&](const Row* row) {
    return row->variant == port.native->variant || row->variant == port.kokkos->twin;
  });
  port.native = fastest(rivals, Impl::native);
  port.ratio = ratio_of_medians(port.kokkos->samples, port.native->samples);
  return port;
}

void add_case(StagedStudy& staged, std::size_t number, const MeasuredCase& measured) {
  StagedRun& run = staged.runs[number];
  const auto add = [&](Stage stage, const StageRatio& ratio) {
    run.by_stage.at(static_cast<std::size_t>(stage)).emplace(measured.of(), ratio);
  };
  if (const auto best = verdict_on(Basis::best, measured.verdicts))
    add(Stage::tuned, {best->subject, best->baseline, best->ratio});
  const auto written = verdict_on(Basis::as_written, measured.verdicts);
  if (!written) return;
  const StageRatio first_port{written->subject, written->baseline, written->ratio};
  add(Stage::as_written, first_port);
  add(Stage::with_rules, after_rules(first_port, measured, staged.rules, number));
  if (const auto whole = explain(measured.rows, measured.context().margin_percent).whole)
    add(Stage::against_tuned, {whole->from, whole->to, whole->ratio});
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
  for (std::size_t i = 0; i < runs.size(); ++i) {
    result.runs.push_back({runs[i], short_name(*runs[i], runs)});
    for (const auto& [of, measured] : runs[i]->cases) add_case(result, i, measured);
  }
  return result;
}

std::optional<StageSummary> summarise(const StagedRun& run, Stage stage) {
  if (run.at(stage).empty()) return std::nullopt;
  const auto cases = mapped(run.at(stage), [](const auto& each) { return &each.second; });
  const auto value_of = [](const StageRatio* each) { return each->ratio.value; };
  StageSummary summary{0, std::ranges::max(cases, {}, value_of), {}, cases.size()};
  std::vector<double> medians;
  for (const auto& workload : grouped(cases, [](auto* each) { return each->kokkos->of.kernel; })) {
    const auto values = mapped(workload, value_of);
    medians.push_back(median(values));
    summary.workloads_worst.push_back(std::ranges::max(values));
  }
  summary.median = median(medians);
  return summary;
}

}  // namespace study
