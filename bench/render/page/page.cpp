#include "bench/render/page/page.hpp"

#include "bench/analysis/headlines.hpp"
#include "bench/base/lists.hpp"
#include "bench/base/text.hpp"
#include "bench/render/overview.hpp"
#include "bench/render/page/sections.hpp"
#include "bench/render/page/study_figures.hpp"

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

std::vector<const Run*> shown_runs(const Study& study) {
  std::vector<const Run*> runs;
  for (const Run& run : study.runs) {
    if (runs.size() < most_runs_shown) runs.push_back(&run);
  }
  return runs;
}

void add_ratios(Html& html, const Study& study) {
  const auto cases = headline_cases(study, most_cases_charted);
  if (cases.empty()) return;
  html.figures({ratio_figure(study, cases)}, "wide");
  html.figures(narrow_ratio_figures(study, cases), "narrow", false);
  html.element("p class='muted'",
               "As written sets the idiomatic policy, with its defaults, against the textbook "
               "kernel: what a first port "
               "costs. Like for like gives both the same algorithm and block: what the abstraction "
               "costs. Best sets "
               "each side's fastest variant against the other's: what is left after tuning.");
  if (headline_cases(study, most_cases_charted + 1).size() > cases.size())
    html.element(
        "p class='muted'",
        fmt::format("The chart shows the {} cases with the largest ratios.", cases.size()));
}

void add_top(Html& html, const Study& study) {
  html.element("h1", title);
  html.nest("div class='caveats'", [&] { html.add({Lines{study.caveats}}); });
  html.nest("div class='findings'", [&] { html.add({Lines{headlines(study)}}); });
  add_ratios(html, study);
  if (study.runs.size() > most_runs_shown)
    html.element("p class='muted'",
                 fmt::format("Charts show {} of {} runs.", most_runs_shown, study.runs.size()));
  html.nest("div class='columns'", [&] {
    for (const Run* run : shown_runs(study)) {
      const bool on_cpu = run->context().backend == Backend::host;
      const Table table = on_cpu ? fastest_table(study, *run) : fixes_table(study, *run);
      if (table.rows.empty()) continue;
      html.nest("div", [&] {
        html.element("h4", (on_cpu ? "" : "Fixes that keep the algorithm: ") + run->label);
        html.add({table});
      });
    }
  });
  html.add(fleet_document(study));
  html.add(portability_document(study));
}

std::vector<Section> sections_of(Html& html, const Study& study) {
  std::vector<Section> sections;
  const auto workloads = grouped(study.cases, [](const Case& of) { return of.kernel; });
  for (const auto& cases : workloads) {
    if (sections.size() == most_workloads) {
      html.element("p class='muted'",
                   fmt::format("The first {} of {} workloads follow; --kernel picks others.",
                               most_workloads, workloads.size()));
      break;
    }
    sections.push_back(
        {cases.front().kernel, "workload", [&, cases] { add_workload(html, study, cases); }});
  }
  Figures rooflines;
  for (const Run* run : shown_runs(study)) rooflines.push_back(roofline_figure(study, *run));
  std::erase_if(rooflines, [](const Figure& figure) { return figure.svg.empty(); });
  if (!rooflines.empty()) {
    sections.push_back({"Roofline", "", [&, rooflines] {
                          html.element("h2", "Roofline");
                          html.element("p class='muted'",
                                       "Intensity counts the least traffic that a problem needs. "
                                       "Workloads that do no arithmetic are left out.");
                          html.figures(rooflines, "columns large");
                        }});
  }
  if (!study.experiments.empty()) {
    sections.push_back({"Experiments", "", [&] {
                          html.element("h2", "Experiments");
                          for (const ResultsFile* file : study.experiments)
                            add_experiment_results(html, file->results);
                        }});
  }
  sections.push_back({"Method", "", [&] { add_method(html, study); }});
  return sections;
}

}  // namespace

Page make_page(const Study& study) {
  Html html;
  html.nest("header", [&] { add_top(html, study); });
  auto sections = sections_of(html, study);
  html.nest("nav", [&] {
    for (Section& section : sections) {
      section.anchor = html.unique_name("on " + section.name);
      html.link(section.anchor, section.name);
    }
  });
  for (const Section& section : sections)
    html.nest(fmt::format("section id='{}' class='{}'", section.anchor, section.style),
              section.add);
  return std::move(html).finish(title);
}

}  // namespace study
