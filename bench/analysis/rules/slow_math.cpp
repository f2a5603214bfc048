#include <cmath>

#include "bench/analysis/rules/rules.hpp"

namespace study {

Found slow_math(const Subject& subject) {
  // Some unit for arithmetic must be busy enough to set the time.
  constexpr double least_busy = 0.5;
  const Instructions code = subject.kernel.instructions.value_or(Instructions{});
  const auto& arrays = subject.shape.arrays;
  const bool has_f32_data =
      code.f64 == 0 || (code.conversions > 0 && arrays && arrays->element_bytes != 8);
  const bool mixes_precisions = code.conversions > 0 && code.f64 > 0;
  if (subject.is_near_its_floor() || !has_f32_data || (!mixes_precisions && code.powers == 0))
    return {};
  Finding finding{.symptom = Symptom::slow_math,
                  .figures = {{"f64", mixes_precisions ? code.f64 : 0},
                              {"conversions", code.conversions},
                              {"powers", code.powers}},
                  .gain = INFINITY,
                  .bases = {SavingBasis::memory_floor}};
  if (const auto& counted = subject.kernel.counters) {
    const double busy = std::max({counted->f64_busy, counted->special_busy, counted->issue_busy});
    if (busy < least_busy) return {};
    finding.figures["busy"] = busy;
  }
  return finding;
}

}  // namespace study
