#include "bench/analysis/rules/rules.hpp"
#include "bench/results/suite/rates.hpp"

namespace study {

Found throttled(const Row& row, const Context& context) {
  // The driver also gives reasons for dips too small to matter.
  constexpr double least_clock_share = 0.95;
  const double clock = median_clock_mhz(row);
  const int rated = context.device.clock_mhz;
  if (row.throttle_reasons.empty() || clock <= 0 || clock >= least_clock_share * rated) return {};
  return Finding{.symptom = Symptom::throttled,
                 .figures = {{"clock_mhz", clock}, {"rated_mhz", rated}},
                 .reasons = row.throttle_reasons};
}

}  // namespace study
