// A line for each set of ratios, with a dot for each on one log axis, and figures beside it.
#pragma once

#include <string>
#include <vector>

#include "bench/render/charts/svg.hpp"

namespace study {

struct Strip {
  std::string name;
  std::size_t series;
  std::vector<double> values;
  double middle;  // marked by a bar
  std::vector<std::string> figures;
};

struct StripGroup {
  std::string title;
  std::vector<Strip> strips{};
};

struct StripChart {
  std::string title;
  Caption caption;
  std::string axis_label;
  std::vector<std::string> figure_titles;
  std::vector<StripGroup> groups{};  // none is empty
  double width = 500;
};

std::string draw(const StripChart& chart);

}  // namespace study
