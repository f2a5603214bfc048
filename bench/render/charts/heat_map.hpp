// Times over the two sides of a tile, as coloured cells that also state their value.
#pragma once

#include <map>
#include <string>

#include "bench/base/statistics.hpp"
#include "bench/render/charts/svg.hpp"
#include "common/vocabulary.hpp"

namespace study {

struct HeatMap {
  std::string title;
  Caption caption;
  std::map<Block, double> microseconds{};
  Interval colour_range{};  // shared by maps that are seen together
};

std::string draw(const HeatMap& map);

}  // namespace study
