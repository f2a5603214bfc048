// Lines and points over two axes.
#pragma once

#include <string>
#include <vector>

#include "bench/render/charts/scale.hpp"
#include "bench/render/charts/svg.hpp"

namespace study {

struct Axis {
  std::string label;  // with its unit
  Spacing spacing;
  bool is_whole = false;  // for x: it has no ticks between whole numbers
};

struct Series : LegendEntry {
  std::vector<Point> points{};  // joined in this order, unless the pen has no width
};

// A line across the whole plot.
struct Level : LegendEntry {
  double y;
};

struct Callout {
  std::string text;
  Point at;
};

struct Plot {
  std::string title;
  Caption caption;
  Axis x;
  Axis y;
  std::vector<Series> series{};
  std::vector<Level> levels{};
  std::vector<Callout> callouts{};              // one that finds no free place is left out
  std::vector<std::pair<Point, Point>> ties{};  // faint lines between points that belong together
  double width = 360;
  double height = 180;  // of the area inside the axes
};

// Empty if there is no point to draw.
std::string draw(Plot plot);

}  // namespace study
