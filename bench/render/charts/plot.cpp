#include "bench/render/charts/plot.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "bench/base/lists.hpp"
#include "bench/base/text.hpp"

namespace study {
namespace {

constexpr std::size_t most_series = 16;

struct Box {
  double left, top, right, bottom;

  bool meets_any(const std::vector<Box>& others) const {
    return std::ranges::any_of(others, [this](const Box& other) {
      return left < other.right && other.left < right && top < other.bottom && other.top < bottom;
    });
  }
};

Box around(Point centre, double width, double height) {
  return {centre.x - width / 2, centre.y - height / 2, centre.x + width / 2, centre.y + height / 2};
}

struct Frame {
  Scale x;
  Scale y;

  Point place(Point value) const { return {x.place(value.x), y.place(value.y)}; }
  bool holds(const Box& box) const {
    return box.left > x.start && box.right < x.end && box.top > y.end && box.bottom < y.start;
  }
};

bool can_show(const Axis& axis, double value) {
  return std::isfinite(value) && (value > 0 || axis.spacing == Spacing::from_zero);
}

void drop_what_cannot_show(Plot& plot) {
  for (Series& series : plot.series)
    std::erase_if(series.points,
                  [&](Point p) { return !can_show(plot.x, p.x) || !can_show(plot.y, p.y); });
  std::erase_if(plot.series, [](const Series& series) { return series.points.empty(); });
  std::erase_if(plot.levels, [&](const Level& level) { return !can_show(plot.y, level.y); });
  if (plot.series.size() > most_series) {
    plot.caption.text += fmt::format("; {} of {} series", most_series, plot.series.size());
    plot.series.resize(most_series);
  }
  if (plot.levels.size() > most_series) plot.levels.resize(most_series);
}

Frame frame_for(const Plot& plot, double top) {
  std::vector<double> xs;
  std::vector<double> ys = mapped(plot.levels, &Level::y);
  for (const Series& series : plot.series) {
    append(xs, mapped(series.points, &Point::x));
    append(ys, mapped(series.points, &Point::y));
  }
  const auto [left, right] = std::ranges::minmax(xs);
  const auto [low, high] = std::ranges::minmax(ys);
  const Scale y = scale_for(plot.y.spacing, low, high, top + plot.height, top);
  double widest = 26;
  for (const double tick : y.ticks(false)) widest = std::max(widest, text_width(tick_text(tick)));
  return {scale_for(plot.x.spacing, left, right, widest + 32, plot.width - 22), y};
}

void draw_axes(Svg& svg, const Plot& plot, const Frame& frame) {
  const auto& [x, y] = frame;
  const Pen grid{.colour = grid_ink, .width = 1};
  for (const double tick : x.ticks(true)) {
    if (plot.x.is_whole && tick != std::round(tick)) continue;
    svg.line({{x.place(tick), y.start}, {x.place(tick), y.end}}, grid);
    svg.text({x.place(tick), y.start + 15}, tick_text(tick),
             {.anchor = Anchor::middle, .colour = muted_ink});
  }
  for (const double tick : y.ticks(false)) {
    svg.line({{x.start, y.place(tick)}, {x.end, y.place(tick)}}, grid);
    svg.text({x.start - 6, y.place(tick)}, tick_text(tick),
             {.anchor = Anchor::end, .colour = muted_ink});
  }
  svg.line({{x.start, y.end}, {x.start, y.start}, {x.end, y.start}},
           {.colour = muted_ink, .width = 1});
  svg.text({(x.start + x.end) / 2, y.start + 33}, plot.x.label, {.anchor = Anchor::middle});
  svg.text({13, (y.start + y.end) / 2}, plot.y.label, {.anchor = Anchor::middle, .upright = true});
}

// Marks the line as taken, in small boxes, so that no callout is written over it.
void reserve_line(std::vector<Box>& taken, Point from, Point to, double thickness) {
  const int steps = 1 + static_cast<int>(std::hypot(to.x - from.x, to.y - from.y) / 4);
  for (int i = 0; i <= steps; ++i) {
    const double along = static_cast<double>(i) / steps;
    taken.push_back(around({std::lerp(from.x, to.x, along), std::lerp(from.y, to.y, along)},
                           thickness, thickness));
  }
}

// Tries places ever further from the point, until the text meets nothing that is drawn.
void draw_callout(Svg& svg, const Callout& callout, const Frame& frame, std::vector<Box>& taken,
                  std::vector<Box>& labels) {
  constexpr int directions = 16;
  const Point at = frame.place(callout.at);
  const std::string text = fitted(callout.text, 190, 11);
  const double width = text_width(text, 11);
  for (int attempt = 0; attempt < 20 * directions; ++attempt) {
    const int ring = attempt / directions;
    const double angle = 2 * std::numbers::pi * attempt / directions;
    const Point end{at.x + (11 + 9 * ring) * std::cos(angle),
                    at.y + (11 + 9 * ring) * std::sin(angle)};
    const double side = end.x >= at.x ? 1 : -1;
    const Box box = around({end.x + side * (width / 2 + 2), end.y}, width + 2, 15);
    if (!frame.holds(box) || box.meets_any(taken) || box.meets_any(labels)) continue;
    std::vector<Box> leader;
    reserve_line(leader, at, end, 2);
    if (std::ranges::any_of(leader, [&](Box step) { return step.meets_any(labels); })) continue;
    svg.line({at, end}, {.colour = "#a0a0a0", .width = 0.7});
    svg.text({end.x + 2 * side, end.y}, text,
             {.anchor = side > 0 ? Anchor::start : Anchor::end, .size = 11});
    labels.push_back(box);
    taken.insert(taken.end(), leader.begin(), leader.end());
    return;
  }
}

}  // namespace

std::string draw(Plot plot) {
  drop_what_cannot_show(plot);
  if (plot.series.empty()) return "";
  Svg svg(plot.width, plot.title);
  const Frame frame = frame_for(plot, svg.heading(4, plot.caption) + 10);
  draw_axes(svg, plot, frame);

  std::vector<Box> taken;
  std::vector<LegendEntry> legend(plot.series.begin(), plot.series.end());
  for (const auto& [from, to] : plot.ties)
    svg.line({frame.place(from), frame.place(to)},
             {.colour = "#c4c4c4", .dash = "2 2", .width = 1});
  for (const Level& level : plot.levels) {
    const double y = frame.y.place(level.y);
    svg.line({{frame.x.start, y}, {frame.x.end, y}}, level.pen);
    legend.push_back({level.name, level.pen});
  }
  for (const Series& series : plot.series) {
    std::vector<Point> places;
    for (const Point point : series.points) {
      const Point at = frame.place(point);
      if (series.pen.width > 0 && !places.empty()) reserve_line(taken, places.back(), at, 4);
      taken.push_back(around(places.emplace_back(at), 11, 11));
    }
    if (series.pen.width > 0 && places.size() > 1) svg.line(places, series.pen);
    for (const Point at : places) svg.marker(at, series.pen);
  }
  std::vector<Box> labels;
  for (const Callout& callout : plot.callouts) draw_callout(svg, callout, frame, taken, labels);
  return svg.finish(svg.legend(frame.y.start + 46, legend) + 4);
}

}  // namespace study
