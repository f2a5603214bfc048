#include <cmath>

#include "bench/analysis/rules/speed.hpp"
#include "bench/base/text.hpp"
#include "bench/render/charts/plot.hpp"
#include "bench/render/page/sections.hpp"
#include "bench/render/short_names.hpp"
#include "bench/render/trace/trace_views.hpp"
#include "bench/results/trace/trace_joining.hpp"

namespace study {
namespace {

// By name, the kernels whose bytes and operations were both counted.
std::map<std::string, Point> points_of(const Program& program) {
  std::map<std::string, Point> points;
  for (const Kernel& kernel : kernels_by_name(program.work)) {
    const Speed speed = speed_of(kernel, program.main_process().gpu);
    if (speed.is_measured && speed.gbps && speed.gflops)
      points[kernel.name] = {*speed.gflops / *speed.gbps, *speed.gflops};
  }
  return points;
}

void add_roofs(Plot& plot, const Gpu& gpu) {
  const double bandwidth = ceiling_gbps(gpu);
  if (bandwidth <= 0 || gpu.f32_gflops <= 0 || gpu.f64_gflops <= 0) return;
  const double ridge = gpu.f32_gflops / bandwidth;
  Interval intensity{gpu.f64_gflops / bandwidth / 2, 2 * ridge};
  for (const Series& series : plot.series) {
    for (const Point& point : series.points)
      intensity = {std::min(intensity.low, point.x / 2), std::max(intensity.high, 2 * point.x)};
  }
  plot.series.push_back({{fmt::format("memory roof, {} GB/s", rounded(bandwidth)), {}},
                         {{intensity.low, intensity.low * bandwidth}, {ridge, gpu.f32_gflops}}});
  for (const auto& [type, peak, dash] :
       {std::tuple{"f32", gpu.f32_gflops, "1.5 3"}, {"f64", gpu.f64_gflops, "6 3"}})
    plot.series.push_back(
        {{fmt::format("rated {}, {} GFLOP/s", type, rounded(peak)), {.dash = dash}},
         {{peak / bandwidth, peak}, {intensity.high, peak}}});
}

}  // namespace

Figure roofline_figure(const TraceAnalysis& analysis) {
  const Program& last = analysis.judged.back();
  Plot plot{.title = "The kernels on the roofline",
            .caption = {fmt::format("{}. From hardware counters; tensor cores and kernels without "
                                    "floating-point work are left out.{}",
                                    platform_text(last),
                                    analysis.trace.has_two_versions()
                                        ? " A line joins each CUDA kernel to its Kokkos partner."
                                        : "")},
            .x = {"arithmetic intensity, FLOP/byte of DRAM (log)", Spacing::log10},
            .y = {"rate, GFLOP/s (log)", Spacing::log10},
            .width = 640,
            .height = 380};
  const auto native = points_of(analysis.judged.front());
  const auto named = points_of(last);
  for (const Program& program : analysis.judged) {
    const bool is_kokkos = program.role == Role::kokkos;
    Series series{{is_kokkos ? "Kokkos" : "native", is_kokkos ? kokkos_pen(0) : native_pen(0)}};
    series.pen.width = 0;
    for (const auto& [name, point] : &program == &last ? named : native)
      series.points.push_back(point);
    if (!series.points.empty()) plot.series.push_back(series);
  }
  if (plot.series.empty()) return {};
  for (const auto& [name, point] : named) plot.callouts.push_back({short_name(name, 28), point});
  for (const KernelPair& pair : analysis.derived.pairs) {
    for (const std::string& from : pair.native) {
      for (const std::string& to : pair.kokkos) {
        if (native.contains(from) && named.contains(to))
          plot.ties.emplace_back(native.at(from), named.at(to));
      }
    }
  }
  add_roofs(plot, last.main_process().gpu);
  return {"roofline of " + trace_title(analysis), draw(plot)};
}

}  // namespace study
