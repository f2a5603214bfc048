// A bar for each named thing, made of parts, all on one linear axis.
#pragma once

#include "bench/render/charts/svg.hpp"

namespace study {

struct Bar {
  std::string name;
  std::vector<double> values;  // one for each part
  std::string text;            // beside it
};

struct BarChart {
  std::string title;
  Caption caption;
  std::string axis_label;
  std::vector<LegendEntry> parts{};
  std::vector<Bar> bars{};
  double width = 640;
  bool is_bare = false;  // compact, and without the title and legend, which the text above it gives
};

// Empty if no bar has a length.
std::string draw(const BarChart& chart);

}  // namespace study
