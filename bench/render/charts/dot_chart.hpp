// A line for each named thing, with its values as dots on a log axis and as numbers beside it.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "bench/base/statistics.hpp"
#include "bench/render/charts/svg.hpp"

namespace study {

struct Dot {
  std::size_t line;
  std::size_t series;
  Ratio value;
  std::string text;
};

struct DotPanel {
  std::string title;
  std::vector<Dot> dots{};
};

// The panels stand side by side, and a factor is equally long in all of them.
struct DotChart {
  std::string title;
  Caption caption;
  std::string axis_label;
  std::vector<std::string> lines{};
  std::vector<std::string> series{};
  std::vector<DotPanel> panels{};
  std::optional<double> band{};  // for ratios: bars start at 1, and this much around it is shaded
  double width = 420;
};

std::string draw(const DotChart& chart);

}  // namespace study
