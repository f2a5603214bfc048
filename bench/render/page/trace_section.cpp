#include <numeric>

#include "bench/analysis/program/trace_caveats.hpp"
#include "bench/analysis/program/verdict.hpp"
#include "bench/base/lists.hpp"
#include "bench/base/text.hpp"
#include "bench/render/charts/bar_chart.hpp"
#include "bench/render/charts/dot_chart.hpp"
#include "bench/render/charts/plot.hpp"
#include "bench/render/page/sections.hpp"
#include "bench/render/short_names.hpp"
#include "bench/render/trace/region_tree.hpp"
#include "bench/render/trace/trace_tables.hpp"
#include "bench/render/trace/trace_views.hpp"
#include "bench/results/trace/trace_joining.hpp"

namespace study {
namespace {

constexpr std::size_t most_charted = 12;

constexpr std::size_t kernels_in_a_step = 4;
constexpr std::string_view mpi_colour = "#882255";

Pen block_pen(std::string_view colour) { return {.colour = colour, .width = 9}; }

std::string version_name(const Program& program) {
  return program.role == Role::kokkos ? "Kokkos" : "native";
}

// The largest kernels, or pairs of them, each with its time in every version.
std::vector<std::pair<std::string, std::vector<double>>> largest_kernels(
    const TraceAnalysis& analysis) {
  std::vector<std::pair<std::string, std::vector<double>>> all;
  const Program& last = analysis.judged.back();
  if (analysis.judged.size() == 1) {
    for (const Kernel& kernel : kernels_by_name(last.work)) {
      if (kernel.author != Author::kokkos)
        all.push_back({kernel.name, {last.on_the_clock(kernel.total_us)}});
    }
  }
  const double factor = steps_factor(analysis.judged.front(), last);
  for (const KernelPair& pair : analysis.derived.pairs)
    all.push_back({join(pair.kokkos.empty() ? pair.native : pair.kokkos, " + "),
                   {pair.native_us, pair.kokkos_us / factor}});
  std::erase_if(all, [](const auto& each) { return std::ranges::max(each.second) <= 0; });
  std::ranges::stable_sort(all, std::greater{},
                           [](const auto& each) { return std::ranges::max(each.second); });
  return at_most(kernels_in_a_step, all);
}

Figure step_figure(const TraceAnalysis& analysis) {
  if (analysis.trace.programs.back().phases.empty()) return {};
  const bool has_loops = std::ranges::all_of(
      analysis.judged, [](const Program& each) { return each.loop.has_value(); });
  BarChart chart{has_loops ? "The time of one step" : "The time from the first kernel to the last",
                 {fmt::format("{}. These are the traced run's times{}.",
                              platform_text(analysis.trace.programs.back()),
                              has_loops ? ", as a mean over the steps" : "")},
                 "time, µs"};
  const auto kernels = largest_kernels(analysis);
  for (const std::string& name :
       short_names(mapped(kernels, [](const auto& each) { return each.first; }), 36))
    chart.parts.push_back({name, block_pen(series_pen(chart.parts.size()).colour)});
  append(chart.parts, {{"(other kernels)", block_pen("#8fa3b8")},
                       {"(copies and fills)", block_pen("#4d4d4d")},
                       {"(waits)", block_pen("#d0d0d0")}});
  const bool has_mpi = std::ranges::any_of(
      analysis.judged, [](const Program& each) { return each.work.activity.mpi_us > 0; });
  if (has_mpi) chart.parts.push_back({"(MPI)", block_pen(mpi_colour)});
  for (const Program& program : analysis.judged) {
    const auto [kernel_us, transfer_us, mpi_us, idle_us, lag_us] = program.clock_parts();
    const double steps = has_loops && program.loop ? static_cast<double>(program.loop->steps) : 1;
    auto values =
        mapped(kernels, [&](const auto& each) { return each.second.at(chart.bars.size()); });
    const double named_us = std::reduce(values.begin(), values.end());
    append(values, {std::max(0.0, kernel_us - named_us), transfer_us, idle_us + lag_us});
    if (has_mpi) values.push_back(mpi_us);
    chart.bars.push_back({version_name(program),
                          mapped(values, [&](double us) { return us / steps; }),
                          time_text(program.working_us() / steps)});
  }
  return {"step of " + trace_title(analysis), draw(chart)};
}

Figure steps_figure(const TraceAnalysis& analysis) {
  Plot plot{.title = "The time of each step over the run",
            .caption = {"From the traced run. Of a long loop, these are a sample."},
            .x = {"step", Spacing::from_zero, true},
            .y = {"time, µs", Spacing::from_zero},
            .width = 560};
  for (const Program& program : analysis.trace.programs) {
    const auto slowest = std::ranges::max_element(program.processes, {}, [](const Process& each) {
      return each.loop.value_or(Loop{}).total_us;
    });
    if (slowest == program.processes.end()) continue;
    const Loop loop = slowest->loop.value_or(Loop{});
    const auto& numbers = loop.step_numbers;
    const auto& times = loop.step_times_us;
    Series series{
        {version_name(program), program.role == Role::kokkos ? kokkos_pen(0) : native_pen(0)}};
    for (std::size_t i = 0; i < std::min(numbers.size(), times.size()); ++i)
      series.points.push_back({static_cast<double>(numbers[i]), times[i]});
    if (!series.points.empty()) plot.series.push_back(series);
  }
  return {"steps of " + trace_title(analysis), draw(plot)};
}

Figure regions_figure(const TraceAnalysis& analysis, const Program& program) {
  BarChart chart{"The regions of " + subject_of(program, analysis.trace),
                 {"A region includes those under it. Beside each bar are its visits, and the "
                  "host's time in it."},
                 "time, µs",
                 {{"its kernels", block_pen(series_pen(0).colour)},
                  {program.used_gpu() ? "idle GPU" : "between kernels", block_pen("#d0d0d0")}}};
  for (const auto& [title, region] : region_tree(program, 2 * most_charted, 36))
    chart.bars.push_back(
        {title,
         {program.on_the_clock(region.kernel_us), program.on_the_clock(region.idle_us)},
         fmt::format("{} in {}", counted(region.count, "visit"),
                     time_text(program.on_the_clock(region.total_us)))});
  return {fmt::format("{} regions of {}", name_of(program.role), trace_title(analysis)),
          draw(chart)};
}

// Of many, the busiest, the least busy and others evenly between, in the order of their ranks.
std::vector<const Process*> charted_processes(const Program& program) {
  constexpr std::size_t most = 2 * most_charted;
  auto all = mapped(program.processes, [](const Process& each) { return &each; });
  if (all.size() <= most) return all;
  std::ranges::stable_sort(all, {}, [](const Process* each) {
    return each->work.activity.working_us() - each->work.activity.mpi_us;
  });
  std::vector<const Process*> some(most);
  for (std::size_t i = 0; i < most; ++i) some[i] = all[i * (all.size() - 1) / (most - 1)];
  std::ranges::sort(some);
  return some;
}

Figure ranks_figure(const TraceAnalysis& analysis, const Program& judged) {
  if (judged.processes.size() < 2) return {};
  const auto charted = charted_processes(judged);
  BarChart chart{
      fmt::format("The {} of {} against time", processes_text(judged),
                  subject_of(judged, analysis.trace)),
      {fmt::format("Each bar is {} in the traced run.{}",
                   judged.loop ? "the time loop" : "the first kernel to the last",
                   charted.size() < judged.processes.size()
                       ? " These are the busiest, the least busy, and others evenly between."
                       : "")},
      "time, µs",
      {{"kernels", block_pen(series_pen(0).colour)},
       {"copies and fills", block_pen("#4d4d4d")},
       {judged.used_gpu() ? "idle GPU" : "between kernels", block_pen("#d0d0d0")},
       {"waiting in MPI", block_pen(mpi_colour)}}};
  for (const Process* process : charted) {
    const Activity& own = process->work.activity;
    chart.bars.push_back({name_of_process(*process),
                          {own.kernel_us, own.transfer_us, own.other_idle_us(), own.mpi_us},
                          time_text(own.working_us())});
  }
  return {fmt::format("{} ranks of {}", name_of(judged.role), trace_title(analysis)), draw(chart)};
}

Figure pairs_figure(const TraceAnalysis& analysis) {
  DotChart chart{.title = "The kernels with the largest gaps",
                 .caption = {fmt::format("{}{}. A ? marks a doubtful pair.",
                                         platform_text(analysis.trace.programs.back()),
                                         aside(analysis.trace.context.note))},
                 .axis_label = "time in all launches, µs (log)",
                 .series = {"native", "Kokkos"},
                 .panels = {{""}},
                 .width = 640};
  const auto timed = all_where(analysis.derived.pairs, [](const KernelPair& pair) {
    return pair.native_us > 0 && pair.kokkos_us > 0;
  });
  const auto charted = at_most(most_charted, timed);
  const Names names = short_names(
      mapped(charted, [](const KernelPair& pair) { return join(pair.kokkos, " + "); }), 34);
  for (const KernelPair& pair : charted) {
    for (std::size_t series = 0; const double us : {pair.native_us, pair.kokkos_us})
      chart.panels[0].dots.push_back(
          {chart.lines.size(), series++, {us, std::nullopt}, time_text(us)});
    chart.lines.push_back((pair.doubt.empty() ? "" : "? ") + names[chart.lines.size()]);
  }
  return {"kernels of " + trace_title(analysis), timed.empty() ? "" : draw(chart)};
}

}  // namespace

void add_trace(Html& html, const TraceAnalysis& analysis) {
  Figures pictures{step_figure(analysis), steps_figure(analysis)};
  for (const Program& program : analysis.trace.programs)
    pictures.push_back(regions_figure(analysis, program));
  for (const Program& judged : analysis.judged) pictures.push_back(ranks_figure(analysis, judged));
  html.figures(pictures, "columns large");
  html.add(trace_document(analysis, Detail::summary));
  html.figures({pairs_figure(analysis), roofline_figure(analysis)}, "columns large");
  html.fold("Every region, kernel, pair, fence, copy and allocation",
            [&] { html.add(trace_details(analysis)); });
}

}  // namespace study
