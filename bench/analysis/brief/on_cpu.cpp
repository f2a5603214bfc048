#include "bench/analysis/brief/on_cpu.hpp"

#include <algorithm>

#include "bench/base/lists.hpp"
#include "bench/results/suite/rates.hpp"

namespace study {
namespace {

// Each machine runs sizes of its own, so the largest of one stands against the largest of the
// other.
std::map<Case, const MeasuredCase*> largest_by_problem(const Run& run) {
  std::map<Case, const MeasuredCase*> largest;
  for (const auto& [of, measured] : run.cases) {
    if (of.memory != Memory::device) continue;
    const Case problem{
        .kernel = of.kernel, .type = of.type, .input = of.input, .params = of.params};
    const MeasuredCase*& kept = largest[problem];
    if (kept == nullptr || points_in(of.size) > points_in(kept->of().size)) kept = &measured;
  }
  return largest;
}

const Row* first_port_in(const MeasuredCase& measured) {
  return fastest(all_where(measured.rows, std::mem_fn(&Row::as_written)), Impl::kokkos);
}

std::optional<CeilingShares> shares_in(const MeasuredCase& measured, const std::string& tuned) {
  const auto share = [&](const Row* row) {
    return row == nullptr ? std::nullopt : ceiling_share(*row, measured.context());
  };
  const auto of_port = share(first_port_in(measured));
  const auto of_tuned = share(fastest(of_variant(measured.rows, tuned), Impl::kokkos));
  if (!of_port || !of_tuned) return std::nullopt;
  return CeilingShares{*of_port, *of_tuned};
}

bool is_near_cache(const Row& row, const Context& context) {
  return row.footprint_bytes < static_cast<double>(least_beyond_cache(context.device));
}

std::optional<PortedCase> ported_case(const MeasuredCase& gpu, const MeasuredCase& cpu) {
  const Row* winner = fastest(gpu.rows, Impl::kokkos);
  if (winner == nullptr) return std::nullopt;
  const auto of_gpu = shares_in(gpu, winner->variant);
  const auto of_cpu = shares_in(cpu, winner->variant);
  if (!of_gpu || !of_cpu) return std::nullopt;
  const Row* port = first_port_in(cpu);
  return PortedCase{port, winner->variant, *of_gpu, *of_cpu,
                    is_near_cache(*winner, gpu.context()) || is_near_cache(*port, cpu.context())};
}

Effect effect_of(const Gains& gains) {
  const bool helps = std::ranges::any_of(gains, &Gain::is_clear);
  if (std::ranges::any_of(gains, &Gain::is_clear_loss))
    return helps ? Effect::mixed : Effect::hurts;
  if (helps) return Effect::helps;
  const bool are_small = std::ranges::all_of(gains, [](const Gain& gain) {
    return gain.ratio.value < least_gain_of_a_rule && gain.ratio.value > 1 / least_gain_of_a_rule;
  });
  return are_small ? Effect::none : Effect::unclear;
}

}  // namespace

std::optional<OnCpu> on_cpu(const StagedStudy& staged) {
  const auto& runs = staged.study->runs;
  const auto host =
      std::ranges::find(runs, Backend::host, [](const Run& run) { return run.context().backend; });
  if (host == runs.end() || staged.runs.empty()) return std::nullopt;
  OnCpu both{&*host};
  const auto on_gpu = largest_by_problem(*staged.runs.front().run);
  for (const auto& [problem, measured] : largest_by_problem(*host)) {
    if (!on_gpu.contains(problem)) continue;
    if (const auto ported = ported_case(*on_gpu.at(problem), *measured))
      both.cases.push_back(*ported);
  }
  for (const CodingRule& rule :
       chained<CodingRule>({staged.rules.worthwhile, staged.rules.general})) {
    const Gains gains = gains_of(rule.advice, *host);
    if (!gains.empty()) both.rules.push_back({rule.advice, gains, effect_of(gains)});
  }
  return both;
}

std::vector<std::vector<PortedCase>> beyond_the_caches(const OnCpu& both) {
  return grouped(all_where(both.cases, [](const PortedCase& each) { return !each.near_cache; }),
                 [](const PortedCase& each) { return each.first_port->of.kernel; });
}

std::optional<CeilingShares> median_shares(const OnCpu& both, CeilingShares PortedCase::*machine) {
  const auto workloads = beyond_the_caches(both);
  if (workloads.empty()) return std::nullopt;
  const auto middle = [&](double CeilingShares::*share) {
    return median(mapped(workloads, [&](const std::vector<PortedCase>& cases) {
      return median(mapped(cases, [&](const PortedCase& each) { return each.*machine.*share; }));
    }));
  };
  return CeilingShares{middle(&CeilingShares::first_port), middle(&CeilingShares::gpu_tuned)};
}

}  // namespace study
