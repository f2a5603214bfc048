#include <algorithm>
#include <set>

#include "bench/analysis/suite/variant_code.hpp"
#include "bench/base/lists.hpp"
#include "bench/base/text.hpp"
#include "bench/render/finding_words.hpp"
#include "bench/render/page/figures.hpp"
#include "bench/render/page/sections.hpp"
#include "bench/render/render.hpp"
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
    for (std::size_t shown = 0; const Run& run : study.runs) {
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
  html.add(explanation_document(measured));
  const Notes notes(measured.rows, context);
  html.add({note_lines(notes)}, "notes");
  if (measured.rows.size() > most_rows_tabled) return;
  html.fold("Every row", [&] { html.add({sweep_table(measured, notes)}); });
  if (measured.twins.size() < 2) return;
  html.fold("Every pair of twins", [&] { html.add({twin_table(measured)}); });
}

void add_sweeps(Html& html, const Study& study, const std::vector<Case>& cases,
                const std::string& axis) {
  std::map<const Run*, std::vector<Rows>> sweeps;
  for (const Run& run : study.runs) {
    Rows rows;
    for (const Case& of : cases) {
      if (const MeasuredCase* measured = run.find(of)) append(rows, measured->rows);
    }
    if (auto found = sweeps_along(axis, rows); !found.empty()) sweeps[&run] = std::move(found);
  }
  if (sweeps.empty()) return;
  html.element("h3", fmt::format("By {}, each variant at its best block",
                                 axis == size_axis ? "size" : axis));
  const auto has_sweeps = [&](const Run& run) { return sweeps.contains(&run); };
  for_each_run(html, study, has_sweeps, [&](const Run& run) {
    if (const std::size_t all = sweeps[&run].size(); all > most_sweeps)
      html.remark("The first {} of {} sweeps follow.", most_sweeps, all);
    for (const Rows& sweep : at_most(most_sweeps, sweeps[&run])) {
      std::vector<Case> swept;
      for (const Row* row : sweep) add_once(swept, row->of);
      const Context& context = run.find(swept.front())->context();
      html.figures(sweep_figures(axis, sweep, context, caption_of(study, run, swept)));
    }
  });
}

void add_listings(Html& html, const std::vector<Source>& sources) {
  html.nest("div class='columns sources'", [&] {
    for (const Impl impl : {Impl::native, Impl::kokkos}) {
      html.nest("div", [&] {
        for (const Source& source : sources) {
          if (source.impl != impl || source.shared) continue;
          html.element("h4",
                       fmt::format("{}: {}, {} of code", impl == Impl::native ? "CUDA" : "Kokkos",
                                   source.file, counted(code_lines(source.text), "line")));
          html.listing(source.text);
        }
      });
    }
  });
  for (const Source& source : sources) {
    if (!source.shared) continue;
    html.fold(fmt::format("Included: {}, {} of code", source.file,
                          counted(code_lines(source.text), "line")),
              [&] { html.listing(source.text); });
  }
}

// A file's own copy is preferred to this program's.
void add_sources(Html& html, const Study& study, const std::string& kernel) {
  html.element("h3", "Source");
  for (const ResultsFile* file : study.files) {
    const auto sources =
        all_where(file->results.sources, [&](auto& one) { return one.kernel == kernel; });
    if (sources.empty()) continue;
    const Context& context = file->results.context;
    html.remark("As measured with {}, at commit {}.", platform_text(context), context.build.commit);
    return add_listings(html, sources);
  }
  html.remark("The results files hold no source for this workload.");
}

}  // namespace

void add_workload(Html& html, const Study& study, const std::vector<Case>& cases) {
  std::set<std::string> axes{size_axis};
  for (const Case& of : cases) {
    for (const auto& [name, value] : of.params) axes.insert(name);
  }
  for (const auto& axis : axes) add_sweeps(html, study, cases, axis);
  std::vector<Case> shown = cases;
  if (shown.size() > most_cases) {
    const auto magnitude = [](const Case& of) { return std::tie(of.size, of.params); };
    std::ranges::stable_sort(shown, std::greater{}, magnitude);
    shown.resize(most_cases);
    html.remark("The {} largest of {} cases follow; study explain covers all.", most_cases,
                cases.size());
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
