#include "bench/analysis/rules/rules.hpp"
#include "bench/base/statistics.hpp"

namespace study {

Found noisy(const Row& row, const Context& /*context*/) {
  constexpr std::size_t least_samples = 4;  // that have quartiles
  constexpr double most_spread = 0.05;      // which is over twice the default margin
  if (row.samples.size() < least_samples || spread(row.samples) <= most_spread) return {};
  return Finding{Symptom::noisy, {{"spread", spread(row.samples)}}};
}

}  // namespace study
