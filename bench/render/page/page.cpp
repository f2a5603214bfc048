#include "bench/render/page/page.hpp"

#include <algorithm>
#include <span>

#include "bench/analysis/suite/headlines.hpp"
#include "bench/base/lists.hpp"
#include "bench/base/text.hpp"
#include "bench/render/charts/bar_chart.hpp"
#include "bench/render/overview.hpp"
#include "bench/render/page/figures.hpp"
#include "bench/render/page/sections.hpp"
#include "bench/render/size_summary.hpp"
#include "bench/render/trace/trace_views.hpp"

namespace study {
namespace {

constexpr auto title = "What Kokkos costs against CUDA";
constexpr std::size_t most_cases_charted = 60;
constexpr std::size_t most_workloads = 100;

std::span<const Run> shown_runs(const Study& study) {
  return std::span(study.runs).first(std::min(study.runs.size(), most_runs_shown));
}

Figure answer_figure(const Answer& answer) {
  BarChart chart{.title = answer.question,
                 .caption = {},
                 .axis_label = answer.axis,
                 .parts = {{"", series_pen(0)}},
                 .width = 480,  // so that a phone shows all of it
                 .is_bare = true};
  for (const auto& [name, value, text] : answer.bars) chart.bars.push_back({name, {value}, text});
  return {answer.question, draw(chart)};
}

void add_brief(Html& html, const Brief& brief, const StagedStudy& staged) {
  html.remark("{}", brief.scope);
  html.add({Lines{brief.warnings}}, "caveats");
  html.add(brief.own_program, "own");
  html.nest("div class='answers'", [&] {
    for (const Answer& answer : brief.answers) {
      html.nest("section", [&] {
        html.add({Heading{answer.question}, Lines{{answer.sentence}}});
        html.figures({answer_figure(answer)}, "large", false);
        if (!answer.remark.empty()) html.remark("{}", answer.remark);
      });
    }
  });
  html.nest("div class='rules'", [&] {
    html.add(brief.rules_opening);
    for (const Document& rule : brief.rules) {
      html.nest("div class='rule'", [&] {
        html.nest("div", [&] { html.add({rule.front()}); });
        html.add({rule.back()});
      });
    }
    html.add(brief.rules_ending);
  });
  html.nest("div class='columns'", [&] {
    html.nest("div", [&] {
      html.add(brief.versions);
      add_versions_figure(html, staged);
    });
    html.nest("div", [&] {
      html.add(brief.tuning);
      html.add(brief.limits, "limits");
    });
  });
}

void add_ratios(Html& html, const Study& study) {
  const auto cases = headline_cases(study, most_cases_charted);
  if (cases.empty()) return;
  html.figures({ratio_figure(study, cases)}, "large");
  html.remark(
      "As written sets the idiomatic policy, with its defaults, against the textbook kernel: what "
      "a first port costs, with any trap that it falls into. Like for like gives both the same "
      "algorithm and block: what the abstraction costs. Best sets each side's fastest variant "
      "against the other's: what is left "
      "after tuning.");
  if (headline_cases(study, most_cases_charted + 1).size() > cases.size())
    html.remark("The chart shows the {} cases with the largest ratios.", cases.size());
}

void add_all_workloads(Html& html, const Study& study) {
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

// "5.2.2: faithful-port 1.00x to 1.03x, best 1.01x"
std::string gist_of(const StagedStudy& staged, const std::vector<Case>& cases) {
  if (staged.runs.empty()) return "";
  const StagedRun& lead = staged.runs.front();
  Names parts;
  for (const Stage stage : fair_stages) {
    std::vector<double> values;
    for (const Case& of : cases) {
      if (const StageRatio* found = lead.find(stage, of)) values.push_back(found->ratio.value);
    }
    if (!values.empty()) parts.push_back(name_of(stage) + " " + range_text(values));
  }
  return parts.empty() ? "" : fmt::format("{}: {}", lead.name, join(parts, ", "));
}

void add_sections(Html& html, const StagedStudy& staged, const ExperimentViews& experiments,
                  const TeamPrograms& programs) {
  const Study& study = *staged.study;
  const bool has_brief = !staged.runs.empty();
  // The gist is shown beside the name while the section is folded.
  const auto section = [&](const std::string& name, const std::function<void()>& content,
                           const std::string& gist = "") {
    // Without a brief, the detail is all that the page has.
    const std::string tag = fmt::format("details id='{}' class='part'{}",
                                        html.unique_name("on " + name), has_brief ? "" : " open");
    html.nest(tag, [&] {
      html.nest("summary", [&] {
        html.element("b", name);
        if (!gist.empty()) html.element("span", gist);
      });
      content();
    });
  };
  if (has_brief) {
    html.element("h2 class='detail'", "The detail");
    section("Rules, projections, the CPU and tuning",
            [&] { html.add(behind_the_brief(staged, programs)); });
  }
  if (!study.files.empty()) section("All workloads", [&] { add_all_workloads(html, study); });
  if (programs.traces != nullptr) {
    for (const TraceAnalysis& trace : *programs.traces)
      section("Trace: " + trace_title(trace), [&] { add_trace(html, trace); });
  }
  const auto workloads = grouped(study.cases, [](const Case& of) { return of.kernel; });
  for (const auto& cases : at_most(most_workloads, workloads))
    section(
        cases[0].kernel, [&] { add_workload(html, study, cases); }, gist_of(staged, cases));
  if (workloads.size() > most_workloads)
    section(fmt::format("{} more workloads", workloads.size() - most_workloads),
            [&] { html.remark("They are left out; --kernel picks them."); });
  const auto rooflines =
      mapped(shown_runs(study), [&](auto& run) { return roofline_figure(study, run); });
  if (!std::ranges::all_of(rooflines, &std::string::empty, &Figure::svg))
    section("Roofline", [&] {
      html.remark(
          "Intensity counts the least traffic that a problem needs. Workloads that do no "
          "arithmetic are left out.");
      html.figures(rooflines, "columns large");
    });
  if (!study.experiments.empty())
    section("Experiments", [&] {
      for (const ResultsFile* file : study.experiments)
        add_experiment(html, file->results, experiments);
    });
  if (!study.files.empty()) section("Method and context", [&] { add_method(html, study); });
}

}  // namespace

Page make_page(const Study& study, const ExperimentViews& experiments,
               const TeamPrograms& programs) {
  Html html;
  const StagedStudy stages = staged(study);
  html.nest("header id='brief'", [&] {
    html.element("h1", title);
    if (!stages.runs.empty()) add_brief(html, make_brief(stages, programs), stages);
  });
  html.nest("main", [&] { add_sections(html, stages, experiments, programs); });
  return std::move(html).finish(title);
}

}  // namespace study
