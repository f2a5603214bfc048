#include "bench/analysis/brief/tuning_cost.hpp"

#include "bench/analysis/suite/variant_code.hpp"
#include "bench/base/lists.hpp"

namespace study {
namespace {

// What the winners of a workload's cases use, and its first port does not.
std::optional<UsedCode> added_code(const StagedRun& run, const std::vector<Case>& cases,
                                   Impl impl) {
  const Row* StageRatio::*const side =
      impl == Impl::native ? &StageRatio::native : &StageRatio::kokkos;
  Names first_ports;
  Names winners;
  for (const Case& of : cases) {
    const StageRatio* written = run.find(Stage::as_written, of);
    const StageRatio* tuned = run.find(Stage::best, of);
    if (written == nullptr || tuned == nullptr) continue;
    add_once(first_ports, (written->*side)->variant);
    add_once(winners, (tuned->*side)->variant);
  }
  if (winners.empty()) return std::nullopt;
  const auto sources =
      all_where(run.run->find(cases.front())->results->sources,
                [&](const Source& source) { return source.kernel == cases.front().kernel; });
  const auto before = code_used_by(first_ports, impl, sources);
  auto after = code_used_by(winners, impl, sources);
  if (!before || !after) return std::nullopt;
  std::erase_if(*after, [&](const auto& each) { return before->contains(each.first); });
  return after;
}

}  // namespace

std::vector<TuningCost> tuning_costs(const StagedStudy& staged) {
  std::vector<TuningCost> costs;
  for (const StagedRun& run : staged.runs) {
    for (const auto& cases : grouped(run.cases(), std::mem_fn(&Case::kernel))) {
      const auto cuda = added_code(run, cases, Impl::native);
      const auto kokkos = added_code(run, cases, Impl::kokkos);
      if (!cuda || !kokkos) continue;
      TuningCost& cost = costs.emplace_back(TuningCost{cases.front().kernel, 0, 0, 0});
      for (const auto& [place, lines] : *cuda) cost.cuda_lines += lines;
      for (const auto& [place, lines] : *kokkos) {
        cost.kokkos_lines += lines;
        if (cuda->contains(place)) cost.shared_lines += lines;
      }
    }
    if (!costs.empty()) break;
  }
  return costs;
}

}  // namespace study
