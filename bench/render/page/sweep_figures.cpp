// The charts of a workload's rows.
#include <algorithm>

#include "bench/base/lists.hpp"
#include "bench/base/text.hpp"
#include "bench/render/charts/dot_chart.hpp"
#include "bench/render/charts/plot.hpp"
#include "bench/render/page/figures.hpp"
#include "bench/results/suite/rates.hpp"

namespace study {
namespace {

constexpr std::size_t most_points = 100;
constexpr std::size_t most_dots = 40;
constexpr auto time_label = "time, µs (log)";

using Position = std::function<double(const Row&)>;  // on a log axis, 0 for a row that has none

// A control is no choice that a user has, so the charts leave it out.
Rows timed_only(const Rows& rows) {
  return all_where(rows, [](const Row* row) { return row->timed() && row->impl != Impl::control; });
}

// Each variant's fastest row at each position. A variant with no position is drawn as a level.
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
    if (best.size() == 1 && best.contains(0) && plot.x.spacing != Spacing::from_zero) {
      const Pen thin{.colour = pen.colour, .dash = pen.dash, .width = 1.2};
      plot.levels.push_back({{variant_name(any), thin}, value(*best[0])});
      continue;
    }
    if (best.size() == 1) pen.width = 0;
    Series& series = plot.series.emplace_back(Series{{variant_name(any), pen}});
    for (std::size_t seen = 0; const auto& [x, row] : best) {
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
                           bool one_case) {
  const Row& any = *rows.front();
  const Axis rate_axis{"bandwidth, GB/s", Spacing::from_zero};
  const Axis time_axis{time_label, Spacing::log10};
  Plot rate = plot_of(rows, {subject + ": bandwidth", platform, x, rate_axis}, position, gbps);
  Plot time = plot_of(rows, {subject + ": time", platform, x, time_axis}, position, median_us);
  if (const double ceiling = ceiling_of(rows, context); ceiling > 0) {
    const LegendEntry line{name_of(any.ceiling) + " ceiling", {.dash = "1.5 3"}};
    rate.levels.insert(rate.levels.begin(), {line, ceiling});
    // On a linear axis, a compute-bound workload would lie flat along the bottom.
    if (std::ranges::none_of(timed_only(rows), [&](auto* row) { return gbps(*row) > ceiling / 5; }))
      rate.y = {"bandwidth, GB/s (log)", Spacing::log10};
    if (one_case) time.levels.insert(time.levels.begin(), {line, any.cost.bytes / ceiling / 1e3});
  }
  if (!one_case) time.series.push_back(with_transfers(rows, position));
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

// What the cases of a sweep have in common.
Case without(const std::string& axis, Case of) {
  if (axis == size_axis) of.size.assign(of.size.size(), 0);
  of.params.erase(axis);
  return of;
}

}  // namespace

std::vector<Rows> by_variant(const Rows& rows) {
  return grouped(timed_only(rows), [](auto* row) { return std::pair{row->impl, row->variant}; });
}

Figures block_figures(const Rows& rows, const Context& context, const Caption& platform) {
  const std::string subject = case_text(rows.front()->of);
  if (std::ranges::none_of(timed_only(rows), [](auto* row) { return block_threads(*row) > 0; }))
    return {time_figure(rows, subject + ": time", platform)};
  const Axis x{context.backend == Backend::cuda ? "block size, threads (log)"
                                                : "team or tile size, threads or points (log)",
               Spacing::log2};
  return bandwidth_and_time(rows, context, subject, platform, x, block_threads, true);
}

std::vector<Rows> sweeps_along(const std::string& axis, const Rows& rows) {
  const Rows on_axis = all_where(rows, [&](const Row* row) {
    return row->timed() && (axis == size_axis || row->of.params.contains(axis));
  });
  auto sweeps = grouped(on_axis, [&](const Row* row) { return without(axis, row->of); });
  std::erase_if(sweeps, [&](const Rows& sweep) {
    return grouped(sweep, std::mem_fn(&Row::of)).size() < (axis == size_axis ? 3U : 2U);
  });
  return sweeps;
}

Figures sweep_figures(const std::string& axis, const Rows& sweep, const Context& context,
                      const Caption& platform) {
  const Case of = without(axis, sweep.front()->of);
  if (axis == size_axis) {
    const std::string subject = replaced(case_text(of), " " + size_text(of.size), " by size");
    const Axis x{"problem size, elements (log)", Spacing::log10};
    const auto elements = [](const Row& row) { return points_in(row.of.size); };
    return bandwidth_and_time(sweep, context, subject, platform, x, elements, false);
  }
  const auto value = [&](const Row& row) { return static_cast<double>(row.of.params.at(axis)); };
  const auto [low, high] =
      std::ranges::minmax(mapped(sweep, [&](auto* row) { return value(*row); }));
  const Axis x = low > 0 && high >= 8 * low ? Axis{axis + " (log)", Spacing::log2}
                                            : Axis{axis, Spacing::from_zero, true};
  const std::string subject = fmt::format("{}, by {}", case_text(of), axis);
  return bandwidth_and_time(sweep, context, subject, platform, x, value, false);
}

Figure time_figure(const Rows& rows, const std::string& title, const Caption& platform) {
  const Rows shown = at_most(most_dots, timed_only(rows));
  if (shown.empty()) return {};
  const auto differ = [&](const auto& trait) { return grouped(shown, trait).size() > 1; };
  const bool by_memory = differ([](const Row* row) { return row->of.memory; });
  const bool by_timer = differ([](const Row* row) { return row->of.timer; });
  DotChart chart{.title = title, .caption = platform, .axis_label = time_label, .panels = {{""}}};
  if (by_memory || by_timer) chart.width = 720;
  for (const Row* row : shown) {
    chart.panels[0].dots.push_back({chart.lines.size(), 0, median_estimate(row->samples),
                                    replaced(time_text(median_us(*row)), " us", " µs")});
    std::string& name = chart.lines.emplace_back(variant_name(*row));
    if (!row->of.params.empty()) name += ", " + params_text(row->of.params);
    if (by_memory) name += ", " + name_of(row->of.memory);
    if (by_timer) name += ", " + name_of(row->of.timer);
  }
  return {fmt::format("{} {}", title, platform.text), draw(chart)};
}

}  // namespace study
