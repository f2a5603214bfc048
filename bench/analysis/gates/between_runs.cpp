#include "bench/analysis/gates/between_runs.hpp"

#include <algorithm>
#include <cmath>

namespace study {
namespace {

// A few sound rows scatter from round to round by this much, in every run. It is a constant, and
// not the noise that the files show, so that more noise can never help a row to pass.
constexpr double ordinary_noise = 0.1;
constexpr std::size_t rounds_to_trust_a_median = 6;

// The half-width of log(after / before). The noises of separate runs are independent.
std::optional<double> noise_of(const Ratio& after, const Ratio& before) {
  if (!after.interval || !before.interval) return std::nullopt;
  const auto half_width = [](Interval range) { return std::log(range.high / range.low) / 2; };
  return std::hypot(half_width(*after.interval), half_width(*before.interval));
}

}  // namespace

Ratio quotient(const Ratio& after, const Ratio& before, Allowance allowance) {
  const double value = after.value / before.value;
  const auto noise = noise_of(after, before);
  if (!noise) return {value, std::nullopt};
  const auto factor = [&](double allowed) { return std::exp(std::min(*noise + allowed, 50.0)); };
  return {value, Interval{value / factor(allowance.slower), value * factor(allowance.faster)}};
}

Shift shift_between(const std::vector<double>& before, const std::vector<double>& after,
                    Allowance sound) {
  const double scatter = spread(before) + spread(after);
  const Ratio then = median_estimate(before);
  const Ratio now = median_estimate(after);
  Shift shift{quotient(now, then, {sound.slower + scatter, sound.faster + scatter})};
  if (const auto noise = noise_of(now, then)) {
    const std::size_t rounds = std::min(before.size(), after.size());
    const bool median_decides = *noise <= ordinary_noise && rounds >= rounds_to_trust_a_median;
    shift.at_worst = shift.ratio.value * std::exp((median_decides ? 0 : *noise) - sound.slower);
  }
  return shift;
}

}  // namespace study
