#include <algorithm>

#include "bench/analysis/code_lines.hpp"
#include "bench/base/lists.hpp"
#include "bench/base/text.hpp"
#include "bench/render/explanation_view.hpp"
#include "bench/render/page/sections.hpp"
#include "bench/render/page/study_figures.hpp"
#include "bench/render/page/sweep_figures.hpp"
#include "bench/render/sweep_table.hpp"

namespace study {
namespace {

constexpr std::size_t most_cases = 6;
constexpr std::size_t most_rows_tabled = 300;

// A column for each run that has something to show.
void for_each_run(Html& html, const Study& study,
                  const std::function<bool(const Run&)>& has_content,
                  const std::function<void(const Run&)>& add) {
  html.nest("div class='columns'", [&] {
    std::size_t shown = 0;
    for (const Run& run : study.runs) {
      if (!has_content(run) || ++shown > most_runs_shown) continue;
      html.nest("div", [&] {
        html.element("h4", run.label);
        add(run);
      });
    }
  });
}

void add_case(Html& html, const MeasuredCase& measured, const Caption& platform) {
  const Context& context = measured.context();
  html.add(verdict_document(measured));
  html.figures(block_figures(measured.rows, context, platform));
  html.figures(tile_figures(measured.rows, platform));
  html.add(explanation_document(measured.rows, context));
  const Notes notes(measured.rows, context);
  html.nest("div class='notes'", [&] { html.add({notes.lines()}); });
  if (measured.rows.size() > most_rows_tabled) return;
  html.nest("details", [&] {
    html.element("summary", "Every row");
    html.add({sweep_table(measured.rows, context, notes)});
  });
}

void add_size_sweeps(Html& html, const Study& study, const std::vector<Case>& cases) {
  std::map<const Run*, std::vector<Rows>> sweeps;
  for (const Run& run : study.runs) {
    Rows rows;
    for (const Case& of : cases) {
      if (const MeasuredCase* measured = run.find(of)) append(rows, measured->rows);
    }
    if (auto found = size_sweeps(rows); !found.empty()) sweeps[&run] = std::move(found);
  }
  if (sweeps.empty()) return;
  html.element("h3", "By size, each variant at its best block");
  for_each_run(
      html, study, [&](const Run& run) { return sweeps.contains(&run); },
      [&](const Run& run) {
        for (const Rows& sweep : sweeps[&run]) {
          std::vector<Case> swept;
          for (const Rows& rows : grouped(sweep, [](const Row* row) { return row->of; }))
            swept.push_back(rows.front()->of);
          html.figures(size_figures(sweep, run.find(swept.front())->context(),
                                    caption_of(study, run, swept)));
        }
      });
}

void add_listings(Html& html, const std::vector<Source>& sources) {
  html.nest("div class='columns sources'", [&] {
    for (const Impl impl : {Impl::native, Impl::kokkos}) {
      html.nest("div", [&] {
        for (const Source& source :
             all_where(sources, [&](const Source& each) { return each.impl == impl; })) {
          html.element("h4", fmt::format("{}{}, {} of code",
                                         impl == Impl::native ? "CUDA: " : "Kokkos: ", source.file,
                                         counted(code_lines(source.text), "line")));
          html.listing(source.text);
        }
      });
    }
  });
}

// A file's own copy is preferred to this program's.
void add_sources(Html& html, const Study& study, const std::string& kernel) {
  std::vector<Source> chosen;
  const Context* owner = nullptr;
  for (const ResultsFile* file : study.files) {
    auto sources =
        all_where(file->results.sources, [&](const Source& each) { return each.kernel == kernel; });
    if (sources.empty() ||
        (!chosen.empty() && (!chosen.front().borrowed || sources.front().borrowed)))
      continue;
    chosen = std::move(sources);
    owner = &file->results.context;
  }
  html.element("h3", "Source");
  if (owner == nullptr) {
    html.element("p class='muted'", "The results files hold no source for this workload.");
    return;
  }
  html.element("p class='muted'",
               chosen.front().borrowed
                   ? fmt::format("The results file holds no source. This is the reporting "
                                 "program's; the run was made at commit {}.",
                                 owner->build.commit)
                   : fmt::format("As measured with {}, at commit {}.", platform_text(*owner),
                                 owner->build.commit));
  add_listings(html, chosen);
}

}  // namespace

void add_workload(Html& html, const Study& study, const std::vector<Case>& cases) {
  html.element("h2", cases.front().kernel);
  add_size_sweeps(html, study, cases);
  std::vector<Case> shown = cases;
  if (shown.size() > most_cases) {
    std::stable_sort(shown.begin(), shown.end(),
                     [](const Case& a, const Case& b) { return a.size > b.size; });
    shown.resize(most_cases);
    html.element("p class='muted'",
                 fmt::format("The {} largest of {} cases follow; study explain covers all.",
                             most_cases, cases.size()));
  }
  for (const Case& of : shown) {
    html.element("h3", case_text(of));
    for_each_run(
        html, study, [&](const Run& run) { return run.find(of) != nullptr; },
        [&](const Run& run) { add_case(html, *run.find(of), caption_of(study, run, {of})); });
  }
  add_sources(html, study, cases.front().kernel);
}

}  // namespace study
