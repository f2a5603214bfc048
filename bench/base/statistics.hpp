#pragma once

#include <optional>
#include <string>
#include <vector>

namespace study {

struct Interval {
  double low;
  double high;
};

struct Ratio {
  double value;
  std::optional<Interval> interval;  // 95%; one round gives none
};

// All of these need at least one value.
double quantile(std::vector<double> values, double fraction);
double median(const std::vector<double>& values);
// The interquartile range over the median.
double spread(const std::vector<double>& values);

// The median of top[i] / bottom[i] over the rounds that both have, all of them positive.
// From six rounds the interval is a pair of order statistics, which assumes nothing about the
// noise. Fewer cannot reach 95% that way, so they get Student's interval on the logarithms.
Ratio paired_ratio(const std::vector<double>& top, const std::vector<double>& bottom);

// The median of top over that of bottom, with the paired interval widened to hold it.
Ratio ratio_of_medians(const std::vector<double>& top, const std::vector<double>& bottom);

// The median of positive values, with its own interval.
Ratio median_estimate(const std::vector<double>& values);

// Whether the interval leaves out 1.
bool is_real(const Ratio& ratio);

std::string interval_text(const Ratio& ratio);  // "1.001 to 1.002"

}  // namespace study
