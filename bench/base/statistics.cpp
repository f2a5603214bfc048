#include "bench/base/statistics.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

#include "bench/base/text.hpp"

namespace study {
namespace {

// How many sorted values can go from each end while the rest still bracket the median with 95%
// confidence. The count of values below the median is binomial(n, 1/2).
std::size_t values_to_trim(std::size_t count) {
  const auto n = static_cast<double>(count);
  double log_term = -n * std::log(2.0);
  double tail = std::exp(log_term);
  for (std::size_t trimmed = 0;; ++trimmed) {
    const auto k = static_cast<double>(trimmed);
    log_term += std::log((n - k) / (k + 1));
    tail += std::exp(log_term);
    if (tail > 0.025) return trimmed;
  }
}

Interval student_interval(std::vector<double> ratios) {
  constexpr std::array t_by_degrees{0.0, 12.7062, 4.3027, 3.1824, 2.7764};
  for (double& ratio : ratios) ratio = std::log(ratio);
  const auto n = static_cast<double>(ratios.size());
  const double mean = std::accumulate(ratios.begin(), ratios.end(), 0.0) / n;
  double squares = 0;
  for (const double value : ratios) squares += (value - mean) * (value - mean);
  const double half = t_by_degrees.at(ratios.size() - 1) * std::sqrt(squares / (n - 1) / n);
  return {std::exp(mean - half), std::exp(mean + half)};
}

}  // namespace

double quantile(std::vector<double> values, double fraction) {
  std::sort(values.begin(), values.end());
  const double position = fraction * static_cast<double>(values.size() - 1);
  const auto below = static_cast<std::size_t>(position);
  const auto above = std::min(below + 1, values.size() - 1);
  return std::lerp(values.at(below), values.at(above), position - static_cast<double>(below));
}

double median(const std::vector<double>& values) { return quantile(values, 0.5); }

double spread(const std::vector<double>& values) {
  return (quantile(values, 0.75) - quantile(values, 0.25)) / median(values);
}

Ratio paired_ratio(const std::vector<double>& top, const std::vector<double>& bottom) {
  std::vector<double> ratios(std::min(top.size(), bottom.size()));
  for (std::size_t i = 0; i < ratios.size(); ++i) ratios[i] = top[i] / bottom[i];
  std::sort(ratios.begin(), ratios.end());
  const std::size_t n = ratios.size();
  // The geometric middle, so that swapping the sides gives exactly the reciprocal.
  const double value = std::sqrt(ratios.at((n - 1) / 2) * ratios.at(n / 2));
  if (n == 1) return {value, std::nullopt};
  if (n < 6) {
    const Interval interval = student_interval(ratios);
    return {value, Interval{std::min(interval.low, value), std::max(interval.high, value)}};
  }
  const std::size_t trimmed = values_to_trim(n);
  return {value, Interval{ratios[trimmed], ratios[n - 1 - trimmed]}};
}

Ratio ratio_of_medians(const std::vector<double>& top, const std::vector<double>& bottom) {
  Ratio ratio = paired_ratio(top, bottom);
  ratio.value = median(top) / median(bottom);
  if (auto& interval = ratio.interval)
    *interval = {std::min(interval->low, ratio.value), std::max(interval->high, ratio.value)};
  return ratio;
}

Ratio median_estimate(const std::vector<double>& values) {
  return ratio_of_medians(values, std::vector<double>(values.size(), 1));
}

bool is_real(const Ratio& ratio) {
  return ratio.interval && (ratio.interval->low > 1 || ratio.interval->high < 1);
}

std::string interval_text(const Ratio& ratio) {
  if (!ratio.interval) return "needs 2 rounds";
  return fmt::format("{:.3f} to {:.3f}", ratio.interval->low, ratio.interval->high);
}

}  // namespace study
