#include "bench/render/charts/strip_chart.hpp"

#include <algorithm>

#include "bench/base/lists.hpp"
#include "bench/render/charts/scale.hpp"

namespace study {
namespace {

constexpr double step = 13;
constexpr double text_size = 11;
constexpr double figure_width = 46;
constexpr double left = 6;

Scale scale_of(const StripChart& chart) {
  double low = 1;
  double high = 1;
  double names = 0;
  for (const StripGroup& group : chart.groups) {
    for (const Strip& strip : group.strips) {
      low = std::min(low, std::ranges::min(strip.values));
      high = std::max(high, std::ranges::max(strip.values));
      names = std::max(names, text_width(strip.name, text_size));
    }
  }
  const double figures = figure_width * static_cast<double>(chart.figure_titles.size());
  return scale_for(Spacing::log10, low, high, left + 14 + std::min(names, 0.28 * chart.width),
                   chart.width - figures - 14);
}

void draw_figures(Svg& svg, const std::vector<std::string>& figures, double right, double y) {
  double x = right - figure_width * static_cast<double>(figures.size());
  for (const std::string& figure : figures) {
    x += figure_width;
    svg.text({x, y}, fitted(figure, figure_width, text_size),
             {.anchor = Anchor::end, .size = text_size});
  }
}

void draw_strip(Svg& svg, const Strip& strip, const Scale& scale, double y) {
  svg.text({left + 8, y}, fitted(strip.name, scale.start - left - 12, text_size),
           {.size = text_size});
  // Dots that would cover one another are drawn once, so a survey's chart stays small.
  std::vector<int> pixels;
  for (const double value : strip.values) add_once(pixels, static_cast<int>(scale.place(value)));
  for (const int x : pixels) svg.marker({x + 0.5, y}, series_pen(strip.series));
  const double middle = scale.place(strip.middle);
  svg.line({{middle, y - 5.5}, {middle, y + 5.5}}, {.width = 2});
}

}  // namespace

std::string draw(const StripChart& chart) {
  Svg svg(chart.width, chart.title);
  double y = svg.heading(0, chart.caption) + step / 2;
  const Scale scale = scale_of(chart);
  draw_figures(svg, chart.figure_titles, chart.width - left, y);
  for (const StripGroup& group : chart.groups) {
    svg.text({left, y}, group.title, {.size = text_size, .bold = true});
    const double top = y + step / 2;
    const double bottom = top + step * static_cast<double>(group.strips.size());
    svg.box({0, top}, chart.width, bottom - top, "#f5f6f8");
    for (const double tick : scale.ticks(true))
      svg.line({{scale.place(tick), top}, {scale.place(tick), bottom}},
               {.colour = tick == 1 ? muted_ink : grid_ink, .width = 1});
    for (const Strip& strip : group.strips) {
      y += step;
      draw_strip(svg, strip, scale, y);
      draw_figures(svg, strip.figures, chart.width - left, y);
    }
    y += step + 2;
  }
  for (const double tick : scale.ticks(true))
    svg.text({scale.place(tick), y}, tick_text(tick) + "x",
             {.anchor = Anchor::middle, .size = text_size, .colour = muted_ink});
  svg.text({chart.width / 2, y + step + 1}, fitted(chart.axis_label, chart.width, text_size),
           {.anchor = Anchor::middle, .size = text_size, .colour = muted_ink});
  return svg.finish(y + step + 9);
}

}  // namespace study
