#include "bench/analysis/suite/build_cost.hpp"

#include <algorithm>

#include "bench/base/lists.hpp"
#include "bench/base/statistics.hpp"

namespace study {

std::optional<BuildCost> build_cost(const std::vector<Compilation>& all, Impl impl,
                                    BuildKind build) {
  const auto own = all_where(
      mapped(all, [](const Compilation& each) { return &each; }), [&](const Compilation* each) {
        return each->impl == impl && each->build == build && !each->cpu_samples.empty();
      });
  if (own.empty()) return std::nullopt;
  const Compilation* small = std::ranges::min(own, {}, &Compilation::kernels);
  const Compilation* large = std::ranges::max(own, {}, &Compilation::kernels);
  if (small->kernels == large->kernels) return std::nullopt;
  const auto line_through = [&](double of_small, double of_large) {
    const double slope = std::max(0.0, (of_large - of_small) / (large->kernels - small->kernels));
    return LinearCost{std::max(0.0, of_small - slope * small->kernels), slope};
  };
  return BuildCost{line_through(median(small->cpu_samples), median(large->cpu_samples)),
                   line_through(small->object_bytes, large->object_bytes), large,
                   std::ranges::max(small->cpu_samples) >= std::ranges::min(large->cpu_samples)};
}

double BuildCost::whole_us() const { return median(largest->cpu_samples); }

}  // namespace study
