#include "bench/render/charts/dot_chart.hpp"

#include <algorithm>
#include <cmath>

#include "bench/base/lists.hpp"
#include "bench/render/charts/scale.hpp"

namespace study {
namespace {

constexpr double dot_step = 14;
constexpr double line_padding = 6;
constexpr double panel_gap = 22;
constexpr double number_size = 11;

struct PanelLayout {
  Interval range;
  double numbers;  // the width of its column of numbers
};

PanelLayout measure(const DotPanel& panel, bool holds_one) {
  PanelLayout layout{holds_one ? Interval{0.9, 1.1} : Interval{INFINITY, 0}, 36};
  for (const Dot& dot : panel.dots) {
    const auto [low, high] =
        dot.value.interval.value_or(Interval{dot.value.value, dot.value.value});
    layout.range = {std::min(layout.range.low, low), std::max(layout.range.high, high)};
    layout.numbers = std::clamp(text_width(dot.text, number_size) + 8, layout.numbers, 80.0);
  }
  const Scale padded = scale_for(Spacing::log10, layout.range.low, layout.range.high, 0, 1);
  layout.range = {padded.low, padded.high};
  return layout;
}

// Panels get room by the span of their values, but at least enough for their titles.
std::vector<Scale> scales_for(const std::vector<PanelLayout>& panels, double left, double right) {
  double room = right - left;
  for (const auto& panel : panels) room -= panel.numbers + panel_gap;
  const double narrowest = std::min(120.0, room / static_cast<double>(panels.size()) - 1);
  const auto width_of = [&](const PanelLayout& panel, double pixels) {
    return std::max(narrowest, pixels * std::log(panel.range.high / panel.range.low));
  };
  Interval pixels{0, 1e5};  // the length of a factor of e, found by bisection
  for (int halving = 0; halving < 40; ++halving) {
    const double middle = (pixels.low + pixels.high) / 2;
    double used = 0;
    for (const auto& panel : panels) used += width_of(panel, middle);
    (used > room ? pixels.high : pixels.low) = middle;
  }
  std::vector<Scale> scales;
  for (const auto& panel : panels) {
    const double width = width_of(panel, pixels.low);
    left += panel_gap + panel.numbers;
    scales.push_back({Spacing::log10, panel.range.low,
                      panel.range.low * std::exp(width / pixels.low), left, left + width});
    left += width;
  }
  return scales;
}

void draw_dot(Svg& svg, const Dot& dot, const Scale& scale, double y, bool as_bar) {
  const Pen pen = series_pen(dot.series);
  const double x = scale.place(dot.value.value);
  if (as_bar) svg.line({{scale.place(1), y}, {x, y}}, {.colour = pen.colour, .width = 3});
  if (const auto& interval = dot.value.interval) {
    const double low = scale.place(interval->low);
    const double high = scale.place(interval->high);
    svg.line({{low, y - 5}, {low, y + 5}, {low, y}, {high, y}, {high, y - 5}, {high, y + 5}},
             {.width = 1});
  }
  svg.marker({x, y}, pen);
}

}  // namespace

std::string draw(const DotChart& chart) {
  Svg svg(chart.width, chart.title);
  double top = svg.heading(4, chart.caption);
  std::vector<LegendEntry> legend(chart.series.size());
  for (std::size_t i = 0; i < legend.size(); ++i) legend[i] = {chart.series[i], series_pen(i)};
  top = svg.legend(top + 2, legend) + (chart.panels.front().title.empty() ? 6 : 26);

  double names = 0;
  for (const auto& line : chart.lines) names = std::max(names, text_width(line));
  names = std::min({names, 350.0, chart.width - 250});
  const bool of_ratios = chart.band.has_value();
  const auto layouts = mapped(chart.panels, [&](auto& panel) { return measure(panel, of_ratios); });
  const auto scales = scales_for(layouts, names + 4, chart.width - 18);

  const double step =
      dot_step * static_cast<double>(std::max<std::size_t>(chart.series.size(), 1)) + line_padding;
  const auto top_of = [&](std::size_t line) { return top + step * static_cast<double>(line); };
  const double bottom = top_of(chart.lines.size());
  for (std::size_t line = 0; line < chart.lines.size(); ++line) {
    if (line % 2 == 0) svg.box({0, top_of(line)}, chart.width, step, "#f5f6f8");
    svg.text({6, top_of(line) + step / 2}, fitted(chart.lines[line], names));
  }
  for (std::size_t i = 0; i < scales.size(); ++i) {
    const Scale& scale = scales[i];
    if (const auto band = chart.band) {
      const double left = scale.place(std::max(1 - *band, scale.low));
      const double right = scale.place(std::min(1 + *band, scale.high));
      svg.box({left, top}, right - left, bottom - top, "#d5d8dc");
    }
    for (const double tick : scale.ticks(true)) {
      svg.line({{scale.place(tick), top}, {scale.place(tick), bottom + 3}},
               {.colour = chart.band && tick == 1 ? muted_ink : grid_ink, .width = 1});
      svg.text({scale.place(tick), bottom + 13}, tick_text(tick),
               {.anchor = Anchor::middle, .colour = muted_ink});
    }
    svg.line({{scale.start, bottom}, {scale.end, bottom}}, {.colour = muted_ink, .width = 1});
    if (!chart.panels[i].title.empty())
      svg.text({scale.start - layouts[i].numbers, top - 11}, chart.panels[i].title, {.bold = true});
    for (const Dot& dot : chart.panels[i].dots) {
      const double y =
          top_of(dot.line) + line_padding / 2 + dot_step * (static_cast<double>(dot.series) + 0.5);
      draw_dot(svg, dot, scale, y, of_ratios);
      svg.text({scale.start - 8, y}, fitted(dot.text, 76, number_size),
               {.anchor = Anchor::end, .size = number_size});
    }
  }
  const double centre =
      std::min((names + chart.width) / 2, chart.width - 6 - text_width(chart.axis_label) / 2);
  svg.text({centre, bottom + 32}, chart.axis_label, {.anchor = Anchor::middle});
  return svg.finish(bottom + 44);
}

}  // namespace study
