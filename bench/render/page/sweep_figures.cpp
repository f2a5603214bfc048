#include "bench/render/page/sweep_figures.hpp"

#include <algorithm>
#include <cmath>

#include "bench/base/lists.hpp"
#include "bench/base/text.hpp"
#include "bench/experiments/findings.hpp"
#include "bench/render/charts/dot_chart.hpp"
#include "bench/render/charts/heat_map.hpp"
#include "bench/render/charts/plot.hpp"
#include "bench/results/rates.hpp"

namespace study {
namespace {

constexpr std::size_t most_points = 100;
constexpr std::size_t most_figures = 8;
constexpr std::size_t most_dots = 40;
constexpr auto time_label = "time, µs (log)";

using Position = std::function<double(const Row&)>;  // 0 for a row that has none

Rows timed_only(const Rows& rows) { return all_where(rows, std::mem_fn(&Row::timed)); }

std::vector<Rows> by_variant(const Rows& rows) {
  return grouped(timed_only(rows), [](const Row* row) {
    return std::pair{row->impl, row->variant};
  });
}

// Each variant's fastest row at each position. One with no position is a level.
Plot plot_of(const Rows& rows, Plot plot, const Position& position, double (*value)(const Row&)) {
  std::map<Impl, std::size_t> counts;
  for (const Rows& variant : by_variant(rows)) {
    const Row& any = *variant.front();
    const std::size_t number = counts[any.impl]++;
    Pen pen = any.impl == Impl::kokkos ? kokkos_pen(number) : native_pen(number);
    if (any.impl == Impl::vendor || any.impl == Impl::host)
      pen = {"#777777", any.impl == Impl::host ? 5 : 4, false, "8 2 2 2"};
    std::map<double, const Row*> best;
    for (const Row* row : variant) {
      const Row*& held = best.try_emplace(position(*row), row).first->second;
      if (median_us(*row) < median_us(*held)) held = row;
    }
    if (best.size() == 1 && best.contains(0)) {
      plot.levels.push_back(
          {{variant_name(any), {pen.colour, -1, false, pen.dash, 1.2}}, value(*best[0])});
      continue;
    }
    if (best.size() == 1) pen.width = 0;
    Series& series = plot.series.emplace_back(Series{{variant_name(any), pen}});
    std::size_t seen = 0;
    for (const auto& [x, row] : best) {
      if (seen++ % (1 + best.size() / most_points) == 0) series.points.push_back({x, value(*row)});
    }
  }
  return plot;
}

// In GB/s; 0 if none applies.
double ceiling_of(const Rows& rows, const Context& context) {
  for (const Row* row : timed_only(rows)) {
    if (const auto share = ceiling_share(*row, context); share && *share > 0)
      return gbps(*row) / *share;
  }
  return 0;
}

Series with_transfers(const Rows& rows, const Position& position) {
  std::map<double, double> least;
  for (const Row* row : timed_only(rows)) {
    if (row->copy_in_samples.empty()) continue;
    const double time =
        median_us(*row) + median(row->copy_in_samples) + median(row->copy_out_samples);
    double& held = least.try_emplace(position(*row), time).first->second;
    held = std::min(held, time);
  }
  Series series{{"GPU with transfers", native_pen(3)}};
  for (const auto& [x, time] : least) series.points.push_back({x, time});
  return series;
}

Figures bandwidth_and_time(const Rows& rows, const Context& context, const std::string& subject,
                           const Caption& platform, const Axis& x, const Position& position,
                           bool one_size) {
  const Row& any = *rows.front();
  Plot rate =
      plot_of(rows, {subject + ": bandwidth", platform, x, {"bandwidth, GB/s", Spacing::from_zero}},
              position, gbps);
  Plot time = plot_of(rows, {subject + ": time", platform, x, {time_label, Spacing::log10}},
                      position, median_us);
  if (const double ceiling = ceiling_of(rows, context); ceiling > 0) {
    const LegendEntry line{name_of(any.ceiling) + " ceiling", {.dash = "1.5 3"}};
    rate.levels.insert(rate.levels.begin(), {line, ceiling});
    // Or a compute-bound workload would lie flat along the axis.
    if (first_where(timed_only(rows), [&](const Row* row) { return gbps(*row) > ceiling / 5; }) ==
        nullptr)
      rate.y = {"bandwidth, GB/s (log)", Spacing::log10};
    if (one_size) time.levels.insert(time.levels.begin(), {line, any.cost.bytes / ceiling / 1e3});
  }
  if (!one_size) time.series.push_back(with_transfers(rows, position));
  const bool has_rate = any.ceiling != Ceiling::none && any.cost.bytes > 0;
  return {{fmt::format("{} bandwidth {}", subject, platform.text), has_rate ? draw(rate) : ""},
          {fmt::format("{} time {}", subject, platform.text), draw(time)}};
}

double block_threads(const Row& row) {
  if (row.impl == Impl::vendor) return 0;
  if (!row.block.automatic()) return static_cast<double>(row.block.threads());
  const KernelLaunch* launch = main_launch(row);
  return launch == nullptr ? 0 : static_cast<double>(launch->block.threads());
}

Case without_size(Case of) {
  of.size.assign(of.size.size(), 0);
  return of;
}

}  // namespace

Figures block_figures(const Rows& rows, const Context& context, const Caption& platform) {
  const std::string subject = case_text(rows.front()->of);
  if (first_where(timed_only(rows), [](const Row* row) { return block_threads(*row) > 0; }) ==
      nullptr)
    return {time_figure(rows, subject + ": time", platform)};
  const Axis x{context.backend == Backend::cuda ? "block size, threads (log)"
                                                : "team or tile size, threads or points (log)",
               Spacing::log2};
  return bandwidth_and_time(rows, context, subject, platform, x, block_threads, true);
}

Figures tile_figures(const Rows& rows, const Caption& platform) {
  std::vector<HeatMap> maps;
  Interval range{INFINITY, 0};
  for (const Rows& variant : by_variant(rows)) {
    const auto tiles = std::count_if(variant.begin(), variant.end(),
                                     [](const Row* row) { return row->block.rank() > 1; });
    if (tiles < 2 || maps.size() == most_figures) continue;
    HeatMap& map = maps.emplace_back(HeatMap{
        fmt::format("{}: {}", case_text(variant.front()->of), variant_name(*variant.front())),
        platform});
    for (const Row* row : variant) {
      if (row->block.automatic()) continue;
      const double time = map.microseconds[{row->block.x, {row->block.y, row->block.z}}] =
          median_us(*row);
      range = {std::min(range.low, time), std::max(range.high, time)};
    }
  }
  Figures figures;
  for (HeatMap& map : maps) {
    map.colour_range = range;
    figures.push_back({fmt::format("{} tiles {}", map.title, platform.text), draw(map)});
  }
  return figures;
}

std::vector<Rows> size_sweeps(const Rows& rows) {
  auto sweeps = grouped(timed_only(rows), [](const Row* row) { return without_size(row->of); });
  std::erase_if(sweeps, [](const Rows& sweep) {
    return grouped(sweep, [](const Row* row) { return row->of.size; }).size() < 3;
  });
  sweeps.resize(std::min(sweeps.size(), most_figures));
  return sweeps;
}

Figures size_figures(const Rows& sweep, const Context& context, const Caption& platform) {
  const Case of = without_size(sweep.front()->of);
  const std::string subject = replaced(case_text(of), " " + size_text(of.size), " by size");
  const auto points = [](const Row& row) {
    double product = 1;
    for (const Index extent : row.of.size) product *= static_cast<double>(extent);
    return product;
  };
  return bandwidth_and_time(sweep, context, subject, platform,
                            {"problem size, elements (log)", Spacing::log10}, points, false);
}

Figure time_figure(const Rows& rows, const std::string& title, const Caption& platform) {
  Rows shown = timed_only(rows);
  if (shown.empty()) return {};
  shown.resize(std::min(shown.size(), most_dots));
  const auto differ = [&](const auto& trait) { return grouped(shown, trait).size() > 1; };
  const bool by_memory = differ([](const Row* row) { return row->of.memory; });
  const bool by_timer = differ([](const Row* row) { return row->of.timer; });
  DotChart chart{.title = title, .caption = platform, .axis_label = time_label, .panels = {{""}}};
  if (by_memory || by_timer) chart.width = 720;
  for (const Row* row : shown) {
    chart.panels[0].dots.push_back({chart.lines.size(), 0, median_estimate(row->samples),
                                    replaced(time_text(median_us(*row)), " us", " µs")});
    chart.lines.push_back(fmt::format("{}{}{}", variant_name(*row),
                                      by_memory ? ", " + name_of(row->of.memory) : "",
                                      by_timer ? ", " + name_of(row->of.timer) : ""));
  }
  return {title + " " + platform.text, draw(chart)};
}

}  // namespace study
