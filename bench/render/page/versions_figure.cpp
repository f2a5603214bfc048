// The brief's chart: every ratio on one log axis, with each line's median and worst beside it.
#include <algorithm>

#include "bench/base/lists.hpp"
#include "bench/base/text.hpp"
#include "bench/render/charts/scale.hpp"
#include "bench/render/page/figures.hpp"

namespace study {
namespace {

constexpr double width = 500;
constexpr double edge = 6;
constexpr double step = 13;
constexpr double text_size = 11;
constexpr double number_width = 46;
constexpr auto axis_label = "time ratio, Kokkos / CUDA (log); a dot is a case, a bar the median";

Scale scale_of(const StagedStudy& staged) {
  Interval range{1, 1};
  double names = 0;
  for (const StagedRun& run : staged.runs) {
    for (const Stage stage : fair_stages) {
      for (const auto& [of, each] : run.at(stage)) {
        range = {std::min(range.low, each.ratio.value), std::max(range.high, each.ratio.value)};
        names = std::max(names, text_width(run.name, text_size));
      }
    }
  }
  return scale_for(Spacing::log10, range.low, range.high, edge + 14 + std::min(names, 0.28 * width),
                   width - 2 * number_width - 14);
}

void draw_numbers(Svg& svg, double y, const std::string& middle, const std::string& worst) {
  const TextStyle style{.anchor = Anchor::end, .size = text_size};
  svg.text({width - edge - number_width, y}, fitted(middle, number_width, text_size), style);
  svg.text({width - edge, y}, fitted(worst, number_width, text_size), style);
}

void draw_line(Svg& svg, const Scale& scale, double y, const StagedRun& run, Stage stage,
               const Pen& pen) {
  const auto summary = summarise(run, stage);
  if (!summary) return;
  svg.text({edge + 8, y}, fitted(run.name, scale.start - edge - 12, text_size),
           {.size = text_size});
  // Dots that would cover one another are drawn once, so a survey's chart stays small.
  std::vector<int> pixels;
  for (const auto& [of, each] : run.at(stage))
    add_once(pixels, static_cast<int>(scale.place(each.ratio.value)));
  for (const int x : pixels) svg.marker({x + 0.5, y}, pen);
  const double middle = scale.place(summary->median);
  svg.line({{middle, y - 5.5}, {middle, y + 5.5}}, {.width = 2});
  draw_numbers(svg, y, ratio_text(summary->median),
               ratio_text(summary->worst.front()->ratio.value));
}

// What the brief says around the chart, for a chart that is saved alone.
Caption standalone_caption(const StagedStudy& staged) {
  constexpr std::size_t most_warnings = 4;
  Names notes;
  for (const StagedRun& run : staged.runs) {
    const std::string& note = run.run->context().note;
    if (!note.empty()) add_once(notes, "* " + shortened(note, 100));
  }
  return {join(notes, "; "),
          with_rest_counted(staged.study->caveats, most_warnings, "And {} more caveats.")};
}

Figure versions_figure(const StagedStudy& staged, const Caption& caption) {
  Svg svg(width,
          "By Kokkos version, on " + shortened(gpu_text(staged.runs.front().run->context()), 60));
  double y = svg.heading(0, caption) + step / 2;
  const Scale scale = scale_of(staged);
  draw_numbers(svg, y, "median", "worst");
  for (const Stage stage : fair_stages) {
    const auto has_ratios = [&](const StagedRun& run) { return !run.at(stage).empty(); };
    const auto lines = std::ranges::count_if(staged.runs, has_ratios);
    if (lines == 0) continue;
    svg.text({edge, y}, name_of(stage), {.size = text_size, .bold = true});
    const double top = y + step / 2;
    const double bottom = top + step * static_cast<double>(lines);
    svg.box({0, top}, width, bottom - top, "#f5f6f8");
    for (const double tick : scale.ticks(true))
      svg.line({{scale.place(tick), top}, {scale.place(tick), bottom}},
               {.colour = tick == 1 ? muted_ink : grid_ink, .width = 1});
    for (std::size_t i = 0; i < staged.runs.size(); ++i) {
      if (!has_ratios(staged.runs[i])) continue;
      y += step;
      draw_line(svg, scale, y, staged.runs[i], stage, series_pen(i));
    }
    y += step + 2;
  }
  const TextStyle muted{.anchor = Anchor::middle, .size = text_size, .colour = muted_ink};
  for (const double tick : scale.ticks(true))
    svg.text({scale.place(tick), y}, tick_text(tick) + "x", muted);
  svg.text({width / 2, y + step + 1}, fitted(axis_label, width, text_size), muted);
  return {"versions", svg.finish(y + step + 9)};
}

}  // namespace

void add_versions_figure(Html& html, const StagedStudy& staged) {
  html.figures({versions_figure(staged, {})}, "versions", false);
  html.save(versions_figure(staged, standalone_caption(staged)));
}

}  // namespace study
