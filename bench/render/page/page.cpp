#include "bench/render/page/page.hpp"

#include <algorithm>
#include <span>

#include "bench/analysis/headlines.hpp"
#include "bench/base/lists.hpp"
#include "bench/base/text.hpp"
#include "bench/render/overview.hpp"
#include "bench/render/page/sections.hpp"
#include "bench/render/page/study_figures.hpp"
#include "bench/render/size_summary.hpp"
#include "bench/render/trace/trace_views.hpp"

namespace study {
namespace {

constexpr auto title = "What Kokkos costs against CUDA";
constexpr std::size_t most_cases_charted = 60;
constexpr std::size_t most_workloads = 100;

struct Section {
  std::string name;
  std::string style;
  std::function<void()> add;
  std::string anchor{};
};

std::span<const Run> shown_runs(const Study& study) {
  return std::span(study.runs).first(std::min(study.runs.size(), most_runs_shown));
}

void add_ratios(Html& html, const Study& study) {
  const auto cases = headline_cases(study, most_cases_charted);
  if (cases.empty()) return;
  html.figures({ratio_figure(study, cases)}, "wide");
  html.figures(narrow_ratio_figures(study, cases), "narrow", false);
  html.remark(
      "As written sets the idiomatic policy, with its defaults, against the textbook kernel: what "
      "a first port costs. Like for like gives both the same algorithm and block: what the "
      "abstraction costs. Best sets each side's fastest variant against the other's: what is left "
      "after tuning.");
  if (headline_cases(study, most_cases_charted + 1).size() > cases.size())
    html.remark("The chart shows the {} cases with the largest ratios.", cases.size());
}

void add_top(Html& html, const Study& study) {
  html.element("h1", title);
  html.add({Lines{study.caveats}}, "caveats");
  html.add({Lines{headlines(study)}}, "findings");
  add_ratios(html, study);
  if (study.runs.size() > most_runs_shown)
    html.remark("Charts show {} of {} runs.", most_runs_shown, study.runs.size());
  html.nest("div class='columns'", [&] {
    for (const Run& run : shown_runs(study)) {
      const bool on_cpu = run.context().backend == Backend::host;
      const Table table = on_cpu ? fastest_table(study, run) : fixes_table(study, run);
      if (table.rows.empty()) continue;
      html.nest("div", [&] {
        html.element("h4", (on_cpu ? "" : "Fixes that keep the algorithm: ") + run.label);
        html.add({table});
      });
    }
  });
  for (const Run& run : shown_runs(study)) html.add(size_summary_document(run));
  html.add(fleet_document(study));
  html.add(portability_document(study));
}

void add_rooflines(Html& html, const Figures& figures) {
  html.element("h2", "Roofline");
  html.remark(
      "Intensity counts the least traffic that a problem needs. Workloads that do no arithmetic "
      "are left out.");
  html.figures(figures, "columns large");
}

}  // namespace

Page make_page(const Study& study, const ExperimentViews& experiments,
               const TraceAnalyses& traces) {
  Html html;
  const bool has_results = traces.empty() || !study.runs.empty() || !study.experiments.empty();
  html.nest("header", [&] { has_results ? add_top(html, study) : html.element("h1", title); });

  std::vector<Section> sections;
  for (const TraceAnalysis& trace : traces)
    sections.push_back({trace_title(trace), "", [&] { add_trace(html, trace); }});
  const auto workloads = grouped(study.cases, [](const Case& of) { return of.kernel; });
  if (workloads.size() > most_workloads)
    html.remark("The first {} of {} workloads follow; --kernel picks others.", most_workloads,
                workloads.size());
  for (const auto& cases : at_most(most_workloads, workloads))
    sections.push_back(
        {cases[0].kernel, "workload", [&, cases] { add_workload(html, study, cases); }});
  auto rooflines =
      mapped(shown_runs(study), [&](auto& run) { return roofline_figure(study, run); });
  if (std::ranges::any_of(rooflines, [](const Figure& figure) { return !figure.svg.empty(); }))
    sections.push_back({"Roofline", "", [&] { add_rooflines(html, rooflines); }});
  if (!study.experiments.empty())
    sections.push_back({"Experiments", "", [&] { add_experiments(html, study, experiments); }});
  if (has_results) sections.push_back({"Method", "", [&] { add_method(html, study); }});

  html.nest("nav", [&] {
    for (Section& section : sections) {
      section.anchor = html.unique_name("on " + section.name);
      html.link(section.anchor, section.name);
    }
  });
  for (const auto& [name, style, add, anchor] : sections)
    html.nest(fmt::format("section id='{}' class='{}'", anchor, style), add);
  return std::move(html).finish(title);
}

}  // namespace study
