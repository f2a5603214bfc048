// Times over the two sides of a tile, as coloured cells that also state their value.
#include <algorithm>
#include <cmath>
#include <set>

#include "bench/base/lists.hpp"
#include "bench/base/text.hpp"
#include "bench/render/page/figures.hpp"
#include "bench/results/suite/rates.hpp"

namespace study {
namespace {

constexpr std::size_t most_maps = 8;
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

struct HeatMap {
  std::string title;
  std::map<Block, double> microseconds{};
};

std::string draw(const HeatMap& map, const Caption& caption, Interval range) {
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
  const double top = svg.heading(4, caption) + 8;
  const double step = std::max(cell_height, 132.0 / static_cast<double>(heights.size()));
  const double bottom = top + step * static_cast<double>(heights.size());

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

}  // namespace

Figures tile_figures(const Rows& rows, const Caption& platform) {
  std::vector<HeatMap> maps;
  Interval range{INFINITY, 0};  // of the colours, which the maps share
  for (const Rows& variant : by_variant(rows)) {
    const auto tiles =
        std::ranges::count_if(variant, [](auto* row) { return row->block.rank() > 1; });
    if (tiles < 2 || maps.size() == most_maps) continue;
    const Row& any = *variant.front();
    maps.push_back({fmt::format("{}: {}", case_text(any.of), variant_name(any))});
    for (const Row* row : variant) {
      if (row->block.automatic()) continue;
      const double time = maps.back().microseconds[row->block] = median_us(*row);
      range = {std::min(range.low, time), std::max(range.high, time)};
    }
  }
  // Times within a tenth of each other should not look far apart.
  range.high = std::max(range.high, 1.5 * range.low);
  return mapped(maps, [&](const HeatMap& map) {
    return Figure{fmt::format("{} tiles {}", map.title, platform.text), draw(map, platform, range)};
  });
}

}  // namespace study
