#include "bench/analysis/rules/rules.hpp"

namespace study {
namespace {

constexpr double most_working_share = 0.5;

Finding with_share(const char* figure, double share, Mend mend = Mend::usual) {
  return {.symptom = Symptom::idle_threads,
          .figures = {{figure, share}},
          .remedy = {mend},
          .gain = 1 / share,
          .bases = {SavingBasis::more_working_threads}};
}

// A thread that has work touches at least one element. Those of an MDRange have a point each.
Found more_threads_than_data(const Subject& subject) {
  const auto& arrays = subject.shape.arrays;
  if (!arrays || subject.memory_share <= 0 || arrays->atomic_bytes > 0 ||
      subject.kernel.policy.kind == PolicyKind::mdrange)
    return {};
  const double share =
      arrays->moved_bytes / static_cast<double>(arrays->element_bytes) / subject.launch().threads();
  if (!(share > 0) || share > most_working_share) return {};
  return with_share("elements_a_thread", share);
}

Found divergent_warps(const Subject& subject) {
  // Lanes that idle cost nothing while the warps wait for memory.
  constexpr double least_busy = 0.4;
  const Counters counted = subject.kernel.counters.value_or(Counters{});
  const double lanes = counted.active_lanes().value_or(1);
  if (lanes > 0.6 || subject.launch().block.threads() < warp_threads ||
      std::max({counted.issue_busy, counted.f64_busy, counted.special_busy}) < least_busy)
    return {};
  return with_share("active_lanes", lanes, Mend::group_the_branches);
}

}  // namespace

Found idle_threads(const Subject& subject) {
  if (subject.is_near_its_floor()) return {};
  const Found found = more_threads_than_data(subject);
  return found ? found : divergent_warps(subject);
}

}  // namespace study
