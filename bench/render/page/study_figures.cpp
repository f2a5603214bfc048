// The charts that span a study's workloads.
#include <algorithm>
#include <cmath>

#include "bench/analysis/suite/caveats.hpp"
#include "bench/base/lists.hpp"
#include "bench/base/text.hpp"
#include "bench/render/charts/dot_chart.hpp"
#include "bench/render/charts/plot.hpp"
#include "bench/render/page/figures.hpp"
#include "bench/results/suite/rates.hpp"

namespace study {
namespace {

constexpr std::size_t most_roofline_cases = 40;

// Memory's roof is the highest measured ceiling. No peak rate is measured, so the flat roof of a
// type is its fastest compute-bound row, if the run has one.
void add_roofs(Plot& plot, const Run& run, Interval intensity) {
  const auto [copy, read, write] = run.context().ceilings_gbps;
  const double bandwidth = std::max({copy, read, write});
  if (bandwidth <= 0) return;
  std::map<Type, double> peaks;
  double top = 0;
  for (const auto& [of, measured] : run.cases) {
    for (const Row* row : measured.rows) {
      if (!row->timed() || row->backend != run.context().backend) continue;
      top = std::max(top, gflops(*row));
      const double roof = std::max(copy, read);
      if (row->compute_bound && row->cost.flops > 20 * row->cost.bytes && gbps(*row) < roof / 2)
        peaks[of.type] = std::max(peaks[of.type], gflops(*row));
    }
  }
  const double end = std::max(peaks.empty() ? 0 : top / bandwidth,
                              std::min(intensity.high, (peaks.empty() ? 4 : 1) * top / bandwidth));
  const double start = std::min(intensity.low, end / 2);
  plot.series.push_back({{fmt::format("memory roof, {} GB/s", rounded(bandwidth)), {}},
                         {{start, start * bandwidth}, {end, end * bandwidth}}});
  for (const auto& [type, peak] : peaks) {
    const auto name =
        fmt::format("fastest {} rate measured, {} GFLOP/s", name_of(type), rounded(peak));
    const Pen pen{.dash = type == Type::f32 ? "1.5 3" : "6 3"};
    plot.series.push_back({{name, pen}, {{peak / bandwidth, peak}, {intensity.high, peak}}});
  }
}

}  // namespace

Caption caption_of(const Study& study, const Run& run, const std::vector<Case>& cases) {
  std::vector<CaveatOn> caveats;
  for (const Case& of : cases) {
    const MeasuredCase* measured = run.find(of);
    for (const Caveat& caveat : measured == nullptr ? Caveats{} : measured->caveats) {
      const bool names_its_case = cases.size() > 1 && !is_run_wide(caveat.id);
      caveats.push_back({caveat, names_its_case ? study.names.at(of) : ""});
    }
  }
  return {run.label, sentences_by_kind(caveats)};
}

Figure ratio_figure(const Study& study, const std::vector<Case>& cases) {
  const double margin = study.runs.front().context().margin_percent;
  DotChart chart{
      .title = "Kokkos time over native CUDA time",
      .caption = {fmt::format(
          "Above 1, Kokkos is slower. Whiskers are 95% intervals; the grey band is within {}.",
          margin_text(margin))},
      .axis_label = "time ratio, Kokkos / native (log)",
      .panels = {{"As written"}, {"Like for like"}, {"Best of each"}},
      .band = margin / 100,
      .width = 940};
  for (const Case& of : cases) chart.lines.push_back(study.names.at(of));
  for (const Run& run : study.runs) {
    if (chart.series.size() == most_runs_shown) break;
    bool has_dots = false;
    for (std::size_t line = 0; line < cases.size(); ++line) {
      const MeasuredCase* measured = run.find(cases[line]);
      if (measured == nullptr) continue;
      for (const auto& [basis, subject, baseline, ratio, outcome, caveats] : measured->verdicts) {
        const auto text =
            (caveats.empty() ? "" : "* ") + fixed(ratio.value, ratio.value < 10 ? 2 : 1);
        DotPanel& panel = chart.panels.at(static_cast<std::size_t>(basis));
        panel.dots.push_back({line, chart.series.size(), ratio, text});
        has_dots = true;
      }
    }
    if (!has_dots) continue;
    chart.series.push_back(run.label);
    for (const auto& warning : caption_of(study, run, cases).warnings)
      chart.caption.warnings.push_back(fmt::format("* {}: {}", run.label, warning));
  }
  return {"ratios", draw(chart)};
}

Figure roofline_figure(const Study& study, const Run& run) {
  Plot plot{.title = "Roofline",
            .caption = caption_of(study, run, study.cases),
            .x = {"arithmetic intensity, FLOP/byte (log)", Spacing::log10},
            .y = {"rate, GFLOP/s (log)", Spacing::log10},
            .series = {{{"best native", native_pen(0)}},
                       {{"best Kokkos", kokkos_pen(0)}},
                       {{"Kokkos as written", kokkos_pen(5)}}},
            .width = 640,
            .height = 380};
  for (Series& series : plot.series) series.pen.width = 0;
  Interval intensity{INFINITY, 0};
  for (const auto& [of, measured] : run.cases) {
    const Cost& cost = measured.rows.front()->cost;
    if (cost.flops < 1 || cost.bytes < 1 || plot.callouts.size() == most_roofline_cases) continue;
    const Rows written = all_where(measured.rows, std::mem_fn(&Row::as_written));
    const std::array rows{fastest(measured.rows, Impl::native),
                          fastest(measured.rows, Impl::kokkos), fastest(written, Impl::kokkos)};
    Point highest{cost.flops / cost.bytes, 0};
    for (std::size_t i = 0; i < rows.size(); ++i) {
      if (rows.at(i) == nullptr) continue;
      plot.series[i].points.push_back({highest.x, gflops(*rows.at(i))});
      highest.y = std::max(highest.y, gflops(*rows.at(i)));
    }
    if (highest.y == 0) continue;
    if (rows[2] != nullptr) plot.ties.emplace_back(highest, plot.series[2].points.back());
    plot.callouts.push_back({study.names.at(of), highest});
    intensity = {std::min(intensity.low, highest.x / 4), std::max(intensity.high, highest.x * 1.5)};
  }
  if (plot.callouts.empty()) return {};
  add_roofs(plot, run, intensity);
  return {"roofline " + run.label, draw(plot)};
}

}  // namespace study
