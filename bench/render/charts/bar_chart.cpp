#include "bench/render/charts/bar_chart.hpp"

#include <algorithm>
#include <numeric>

#include "bench/render/charts/scale.hpp"

namespace study {

std::string draw(const BarChart& chart) {
  constexpr double margin = 8;
  const double line_height = chart.is_bare ? 21 : 26;
  const double bar_height = line_height - 8;
  double longest = 0;
  double names = 0;
  double texts = 0;
  for (const Bar& bar : chart.bars) {
    longest = std::max(longest, std::reduce(bar.values.begin(), bar.values.end()));
    names = std::max(names, text_width(bar.name));
    texts = std::max(texts, text_width(bar.text));
  }
  if (!(longest > 0)) return "";
  // Wider, rather than with names cut until they read alike.
  const double width = std::max(chart.width, names + texts + chart.width / 3);
  const double start = names + 2 * margin;
  const Scale scale{Spacing::from_zero, 0, longest, start, width - texts - 2 * margin};
  Svg svg(width, chart.title);
  double y = line_height / 2;
  if (!chart.is_bare) y += svg.legend(svg.heading(0, chart.caption), chart.parts);
  for (const Bar& bar : chart.bars) {
    svg.text({margin, y}, bar.name);
    double x = start;
    for (std::size_t part = 0; part < bar.values.size(); ++part) {
      const double length = scale.place(bar.values[part]) - start;
      // A white line between two parts shows them apart in grey too.
      if (length >= 1)
        svg.box({x, y - bar_height / 2}, std::max(1.0, length - 1), bar_height,
                chart.parts.at(part).pen.colour);
      x += length;
    }
    svg.text({x + margin / 2, y}, bar.text, {.colour = muted_ink});
    y += line_height;
  }
  y -= line_height / 2;
  const TextStyle centred{.anchor = Anchor::middle, .colour = muted_ink};
  svg.line({{scale.start, y}, {scale.end, y}}, {.colour = muted_ink, .width = 1});
  for (const double tick : scale.ticks(true)) {
    svg.line({{scale.place(tick), y}, {scale.place(tick), y + 3}},
             {.colour = muted_ink, .width = 1});
    svg.text({scale.place(tick), y + 12}, tick_text(tick), centred);
  }
  svg.text({(scale.start + scale.end) / 2, y + 28}, chart.axis_label, centred);
  return svg.finish(y + 38);
}

}  // namespace study
