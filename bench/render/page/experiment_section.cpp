#include <set>

#include "bench/analysis/suite/caveats.hpp"
#include "bench/base/lists.hpp"
#include "bench/base/text.hpp"
#include "bench/render/build_cost_view.hpp"
#include "bench/render/finding_words.hpp"
#include "bench/render/page/figures.hpp"
#include "bench/render/page/sections.hpp"

namespace study {
namespace {

constexpr std::size_t most_rows_tabled = 1000;
constexpr std::size_t most_block_sweeps = 4;

// Rows are drawn along whichever axis the experiment varied: size, then block, else one by one.
void add_figures(Html& html, const Results& results, const Caption& platform) {
  Figures figures;
  std::set<const Row*> drawn;
  for (const Rows& sweep : at_most(most_sweeps, sweeps_along(size_axis, all_rows(results)))) {
    append(figures, sweep_figures(size_axis, sweep, results.context, platform));
    drawn.insert(sweep.begin(), sweep.end());
  }
  std::size_t block_sweeps = 0;
  for (const Rows& rows : rows_by_case(results)) {
    const auto blocks = grouped(rows, [](const Row* row) { return row->block; }).size();
    if (drawn.contains(rows.front()) || blocks < 4 || ++block_sweeps > most_block_sweeps) continue;
    append(figures, block_figures(rows, results.context, platform));
    drawn.insert(rows.begin(), rows.end());
  }
  for (Figure& figure : figures)
    figure.name = fmt::format("{} {}", results.experiment, figure.name);
  html.figures(figures);
  const Rows rest = all_where(all_rows(results), [&](auto* row) { return !drawn.contains(row); });
  if (rest.empty()) return;
  const Case& of = rest.front()->of;
  const std::string problem = case_text({of.kernel, of.type, of.size, of.steps});
  const std::string title = fmt::format("{}: {}", results.experiment, problem);
  html.figures({time_figure(rest, title, platform)}, "large");
}

}  // namespace

void add_experiment(Html& html, const Results& results, const ExperimentViews& views) {
  const std::string& name = results.experiment;
  // A later release may know experiments that this one does not.
  const bool known = views.contains(name);
  const Caption platform{platform_text(results.context), caveats_of(results)};
  html.element("h3", known ? fmt::format("{}: {}", name, views.at(name).question) : name);
  html.element("h4", platform.text);
  html.add({Lines{results.conclusion}});
  if (results.rows.empty()) return html.add(build_cost_document(results));
  add_figures(html, results, platform);
  const Rows rows = all_rows(results);
  const Notes notes(rows, results.context);
  html.fold("Times and diagnoses", [&] {
    if (known && rows.size() <= most_rows_tabled) html.add(views.at(name).tables(rows, notes));
    html.add({note_lines(notes)}, "notes");
  });
}

}  // namespace study
