#include "bench/render/charts/scale.hpp"

#include <algorithm>
#include <cmath>

#include "bench/base/text.hpp"
#include "bench/render/charts/svg.hpp"

namespace study {
namespace {

using Ticks = std::vector<double>;

Ticks multiples(double low, double high, double step) {
  Ticks ticks;
  for (int i = 0; i < 64; ++i) {
    const double value = (std::ceil(low / step) + i) * step;
    if (value <= high) ticks.push_back(value);
  }
  return ticks;
}

Ticks powers(double low, double high, double base, int stride, const Ticks& factors) {
  const auto exponent = [&](double value) {
    return static_cast<int>(std::floor(std::log(value) / std::log(base)));
  };
  Ticks ticks;
  for (int power = exponent(low); power <= exponent(high) + 1; ++power) {
    for (const double factor : factors) {
      const double value = factor * std::pow(base, power);
      if (power % stride == 0 && value >= low && value <= high) ticks.push_back(value);
    }
  }
  return ticks;
}

// From the densest to the sparsest.
std::vector<Ticks> candidates(const Scale& scale) {
  const double low = scale.low;
  const double high = scale.high;
  std::vector<Ticks> all;
  const bool is_narrow = scale.spacing == Spacing::log10 && high < 4 * low;
  if (scale.spacing == Spacing::from_zero || is_narrow) {
    const double unit = std::pow(10, std::floor(std::log10(high - low)) - 1);
    for (const double factor : {1, 2, 5, 10, 20, 50, 100})
      all.push_back(multiples(low, high, factor * unit));
    if (!is_narrow) return all;
  }
  if (scale.spacing == Spacing::log10)
    all.insert(all.end(), {powers(low, high, 10, 1, {1, 2, 3, 5}),
                           powers(low, high, 10, 1, {1, 2, 5}), powers(low, high, 10, 1, {1, 3})});
  for (int stride = 1; stride < 256; stride += 1 + stride / 4)
    all.push_back(powers(low, high, scale.spacing == Spacing::log2 ? 2 : 10, stride, {1}));
  return all;
}

}  // namespace

double Scale::place(double value) const {
  const double fraction = spacing == Spacing::from_zero
                              ? (value - low) / (high - low)
                              : std::log(value / low) / std::log(high / low);
  return std::lerp(start, end, fraction);
}

std::vector<double> Scale::ticks(bool side_by_side) const {
  const auto crowded = [&](double a, double b) {
    const double needed =
        side_by_side ? (text_width(tick_text(a)) + text_width(tick_text(b))) / 2 + 12 : 26;
    return std::abs(place(a) - place(b)) < needed;
  };
  for (const Ticks& each : candidates(*this)) {
    if (std::ranges::adjacent_find(each, crowded) == each.end()) return each;
  }
  return {};
}

Scale scale_for(Spacing spacing, double low, double high, double start, double end) {
  if (spacing == Spacing::from_zero)
    return {spacing, std::min(0.0, 1.07 * low), high > 0 ? 1.07 * high : 1, start, end};
  const double room = std::max(std::pow(high / low, 0.06), spacing == Spacing::log2 ? 1.15 : 1.05);
  return {spacing, low / room, high * room, start, end};
}

std::string tick_text(double value) {
  if (value >= 1e4 && value < 1e15) {
    const bool is_binary = std::exp2(std::round(std::log2(value))) == value;
    const double unit = is_binary ? 1024 : 1000;
    for (const char* prefix : {"k", "M", "G", "T", "P"}) {
      value /= unit;
      if (value < unit)
        return fmt::format("{:g}{}{}", value, is_binary && *prefix == 'k' ? "K" : prefix,
                           is_binary ? "i" : "");
    }
  }
  return fmt::format("{:g}", value);
}

}  // namespace study
