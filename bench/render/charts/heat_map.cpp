#include "bench/render/charts/heat_map.hpp"

#include <algorithm>
#include <cmath>
#include <set>

#include "bench/base/lists.hpp"
#include "bench/base/text.hpp"

namespace study {
namespace {

constexpr std::size_t most_cells_a_side = 12;
constexpr double left = 72;
constexpr double cell_height = 24;

// From light to dark in one hue, so that the order holds in grey and for any colour vision.
std::string shade(double fraction) {
  const auto mix = [&](double light, double dark) {
    return std::lround(std::lerp(light, dark, fraction));
  };
  return fmt::format("#{:02x}{:02x}{:02x}", mix(232, 8), mix(242, 48), mix(252, 107));
}

double draw_key(Svg& svg, double top, Interval range) {
  constexpr int steps = 9;
  constexpr double step_width = 20;
  for (int i = 0; i < steps; ++i)
    svg.box({left + i * step_width, top}, step_width + 0.5, 9, shade(i / (steps - 1.0)));
  svg.text({left - 6, top + 4}, "time, µs", {.anchor = Anchor::end});
  svg.text({left, top + 19}, fitted(rounded(range.low), 85), {.colour = muted_ink});
  svg.text({left + steps * step_width, top + 19}, fitted(rounded(range.high), 85),
           {.anchor = Anchor::end, .colour = muted_ink});
  return top + 30;
}

}  // namespace

std::string draw(const HeatMap& map) {
  std::set<int> all_widths;
  std::set<std::pair<int, int>> all_heights;
  for (const auto& [tile, time] : map.microseconds) {
    all_widths.insert(tile.x);
    all_heights.emplace(tile.y, tile.z);
  }
  const auto widths = at_most(most_cells_a_side, mapped(all_widths, std::identity{}));
  const auto heights = at_most(most_cells_a_side, mapped(all_heights, std::identity{}));
  const bool is_deep = std::ranges::any_of(heights, [](auto sides) { return sides.second > 1; });
  const double across = static_cast<double>(widths.size());
  const double cell_width = std::max(40.0, 280 / across);
  Svg svg(left + cell_width * across + 8, map.title);
  const double top = svg.heading(4, map.caption) + 8;
  const double step = std::max(cell_height, 132.0 / static_cast<double>(heights.size()));
  const double bottom = top + step * static_cast<double>(heights.size());

  // Times within a tenth of each other should not look far apart.
  const Interval range{map.colour_range.low,
                       std::max(map.colour_range.high, 1.5 * map.colour_range.low)};
  double y = bottom;
  for (const auto& [height, depth] : heights) {
    y -= step;
    const auto label = is_deep ? fmt::format("{}x{}", height, depth) : std::to_string(height);
    svg.text({left - 6, y + step / 2}, fitted(label, 42),
             {.anchor = Anchor::end, .colour = muted_ink});
    double x = left - cell_width;
    for (const int width : widths) {
      x += cell_width;
      const auto cell = map.microseconds.find({width, height, depth});
      const bool measured = cell != map.microseconds.end();
      const double fraction =
          measured ? std::log(cell->second / range.low) / std::log(range.high / range.low) : 0;
      svg.box({x, y}, cell_width - 2, step - 2, measured ? shade(fraction) : "#fafafa");
      if (!measured) continue;
      svg.text({x + cell_width / 2 - 1, y + step / 2 - 1},
               fitted(rounded(cell->second), cell_width - 4, 11),
               {.anchor = Anchor::middle, .size = 11, .colour = fraction > 0.58 ? "#fff" : ink});
    }
  }
  for (std::size_t i = 0; i < widths.size(); ++i) {
    svg.text({left + cell_width * (static_cast<double>(i) + 0.5), bottom + 10},
             fitted(std::to_string(widths[i]), cell_width - 4),
             {.anchor = Anchor::middle, .colour = muted_ink});
  }
  svg.text({left + cell_width * across / 2, bottom + 28}, "tile x, threads",
           {.anchor = Anchor::middle});
  svg.text({13, (top + bottom) / 2}, is_deep ? "tile y by z, threads" : "tile y, threads",
           {.anchor = Anchor::middle, .upright = true});
  return svg.finish(draw_key(svg, bottom + 44, range));
}

}  // namespace study
