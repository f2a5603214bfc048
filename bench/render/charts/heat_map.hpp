// Times over the two sides of a tile, as coloured cells that also state their value.
#pragma once

#include <map>
#include <string>
#include <utility>

#include "bench/base/statistics.hpp"
#include "bench/render/charts/svg.hpp"

namespace study {

struct HeatMap {
  std::string title;
  Caption caption;
  std::map<std::pair<int, std::pair<int, int>>, double> microseconds{};  // by x, then y and z
  Interval colour_range{};  // shared by maps that are seen together
};

std::string draw(const HeatMap& map);

}  // namespace study
