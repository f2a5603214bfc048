#include "bench/analysis/brief/projection.hpp"

#include <algorithm>

#include "bench/base/lists.hpp"
#include "bench/results/suite/rates.hpp"

namespace study {
namespace {

// Where a kernel's work for each thread is not known, the range allows for this much more than its
// workload's.
constexpr double heaviest_over_workload = 4;

std::optional<double> us_per_item(const Row& textbook) {
  const KernelLaunch* launch = main_launch(textbook);
  if (launch == nullptr) return std::nullopt;
  return median_us(textbook) / static_cast<double>(launch->count) /
         (textbook.counts_launches ? 1 : launch->threads());
}

// What Kokkos adds to a loop is a cost for each thread. In a kernel that works `heavier` times as
// long for each, that cost adds to the kernel's own time at worst, and hides behind it at best.
double if_added(double ratio, double heavier) { return 1 + (ratio - 1) / heavier; }
double if_hidden(double ratio, double heavier) {
  return ratio < 1 ? ratio : std::max(1.0, ratio / heavier);
}

Estimate estimate_from_case(const MixPart& part, const Ratio& ratio, const StageRatio* written) {
  const auto [low, high] = ratio.interval.value_or(Interval{ratio.value, ratio.value});
  const auto own_us = written == nullptr ? std::nullopt : us_per_item(*written->native);
  if (!part.us_per_item || !own_us)
    return {ratio.value, if_hidden(low, heaviest_over_workload),
            std::max(high, if_added(high, heaviest_over_workload))};
  const double heavier = std::max(1.0, *part.us_per_item / *own_us);
  return {(if_hidden(ratio.value, heavier) + if_added(ratio.value, heavier)) / 2,
          if_hidden(low, heavier), if_added(high, heavier)};
}

Estimate spanning(const std::vector<Estimate>& estimates) {
  return {median(mapped(estimates, &Estimate::value)),
          std::ranges::min(mapped(estimates, &Estimate::low)),
          std::ranges::max(mapped(estimates, &Estimate::high))};
}

}  // namespace

std::optional<Estimate> estimate_part(const MixPart& part, const StagedRun& run, Stage stage) {
  std::vector<Estimate> ways;
  for (const auto& cases : part.stand_ins) {
    std::vector<Estimate> estimates;
    for (const Case& of : cases) {
      if (const StageRatio* found = run.find(stage, of))
        estimates.push_back(
            estimate_from_case(part, found->ratio, run.find(Stage::as_written, of)));
    }
    // One way alone would give a range that is too narrow.
    if (estimates.empty()) return std::nullopt;
    ways.push_back(spanning(estimates));
  }
  if (ways.empty()) return std::nullopt;
  const double margin = 1 + run.run->context().margin_percent / 100;
  const auto [value, low, high] = spanning(ways);
  return Estimate{value, low / margin, high * margin};
}

std::optional<Projection> project(const Mix& mix, const StagedRun& run, Stage stage) {
  // A trace is of the team's own CUDA, however far that is tuned.
  if (stage == Stage::against_best && mix.trace != nullptr) return std::nullopt;
  Projection projection;
  bool covers_any = false;
  for (const MixPart& part : mix.parts) {
    const auto estimate = estimate_part(part, run, stage);
    const auto [value, low, high] = estimate.value_or(Estimate{1, 1, 1});
    projection.whole.value += part.share * value;
    projection.whole.low += part.share * low;
    projection.whole.high += part.share * high;
    if (!estimate) projection.uncovered += part.share;
    covers_any |= estimate.has_value();
  }
  return covers_any ? std::optional(projection) : std::nullopt;
}

std::vector<const MixPart*> deciding_parts(const Mix& mix, const StagedRun& run, Stage stage) {
  const auto width = [&](const MixPart* part) {
    const auto estimate = estimate_part(*part, run, stage);
    return estimate ? part->share * (estimate->high - estimate->low) : 0;
  };
  auto parts = all_where(mapped(mix.parts, [](const MixPart& part) { return &part; }),
                         [&](const MixPart* part) { return width(part) > 0; });
  std::ranges::stable_sort(parts, std::greater{}, width);
  return parts;
}

std::vector<std::size_t> rules_that_matter(const Mix& mix, const StagedStudy& staged) {
  const auto& rules = staged.rules.worthwhile;
  std::map<std::size_t, double> most_saved;
  for (const StagedRun& run : staged.runs) {
    std::map<std::size_t, double> saved;
    for (const MixPart& part : mix.parts) {
      for (const auto& cases : part.stand_ins) {
        const double weight =
            part.share / static_cast<double>(part.stand_ins.size() * cases.size());
        for (const Case& of : cases) {
          const StageRatio* before = run.find(Stage::faithful_port, of);
          const StageRatio* after = run.find(Stage::with_rules, of);
          if (after == nullptr || after->followed.empty()) continue;
          const auto rule = std::ranges::find(rules, after->followed.front(), &CodingRule::advice);
          if (rule == rules.end()) continue;
          const StageRatio* written = run.find(Stage::as_written, of);
          saved[rule - rules.begin()] +=
              weight * (estimate_from_case(part, before->ratio, written).value -
                        estimate_from_case(part, after->ratio, written).value);
        }
      }
    }
    for (const auto& [rule, saving] : saved) most_saved[rule] = std::max(most_saved[rule], saving);
  }
  std::erase_if(most_saved, [](const auto& each) { return each.second < 0.01; });
  auto ranks = mapped(most_saved, [](const auto& each) { return each.first; });
  std::ranges::stable_sort(ranks, std::greater{},
                           [&](std::size_t rank) { return most_saved[rank]; });
  return ranks;
}

std::optional<double> measured_slowdown(const Mix& mix, const StagedRun& run,
                                        const TraceAnalyses* others) {
  if (mix.trace == nullptr) return std::nullopt;
  std::vector<const TraceAnalysis*> traces{mix.trace};
  if (others != nullptr) append(traces, mapped(*others, [](auto& each) { return &each; }));
  const Context& context = run.run->context();
  for (const TraceAnalysis* analysis : traces) {
    const auto& verdict = analysis->derived.verdict;
    const auto& programs = analysis->trace.programs;
    const Process& kokkos = programs.back().main_process();
    if (verdict && (!mix.is_of_a_loop() || programs.front().loop) &&
        programs.front().command == mix.trace->trace.programs.front().command &&
        kokkos.gpu.name == context.device.name && kokkos.kokkos_version == context.kokkos_version)
      return mix.is_of_a_loop() ? verdict->ratio.value : verdict->whole_run.value;
  }
  return std::nullopt;
}

}  // namespace study
