#include "bench/base/lists.hpp"
#include "bench/base/text.hpp"
#include "bench/render/charts/dot_chart.hpp"
#include "bench/render/page/sections.hpp"
#include "bench/render/trace/trace_views.hpp"

namespace study {
namespace {

constexpr std::size_t most_charted = 12;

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
  for (const KernelPair& pair : at_most(most_charted, timed)) {
    for (std::size_t series = 0; const double us : {pair.native_us, pair.kokkos_us})
      chart.panels[0].dots.push_back(
          {chart.lines.size(), series++, {us, std::nullopt}, time_text(us)});
    chart.lines.push_back((pair.doubt.empty() ? "" : "? ") +
                          shortened(join(pair.kokkos, " + "), 40));
  }
  return {"kernels of " + trace_title(analysis), timed.empty() ? "" : draw(chart)};
}

}  // namespace

void add_trace(Html& html, const TraceAnalysis& analysis) {
  html.add(trace_document(analysis, Detail::summary));
  html.figures({pairs_figure(analysis)}, "columns large");
  html.fold("Every kernel, pair, fence, copy and allocation",
            [&] { html.add(trace_details(analysis)); });
}

}  // namespace study
