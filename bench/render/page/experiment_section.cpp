#include <set>

#include "bench/analysis/caveats.hpp"
#include "bench/base/lists.hpp"
#include "bench/base/text.hpp"
#include "bench/experiments/experiment.hpp"
#include "bench/render/page/sections.hpp"
#include "bench/render/page/sweep_figures.hpp"

namespace study {
namespace {

constexpr std::size_t most_rows_tabled = 1000;
constexpr std::size_t most_block_sweeps = 4;

// Rows are drawn along whichever axis the experiment varied: size, then block, else one by one.
void add_figures(Html& html, const Results& results, const Caption& platform) {
  Figures figures;
  std::set<const Row*> drawn;
  for (const Rows& sweep : size_sweeps(all_rows(results))) {
    append(figures, size_figures(sweep, results.context, platform));
    drawn.insert(sweep.begin(), sweep.end());
  }
  std::size_t block_sweeps = 0;
  for (const Rows& rows : rows_by_case(results)) {
    const auto blocks = grouped(rows, [](const Row* row) { return row->block; }).size();
    if (drawn.contains(rows.front()) || blocks < 4 || ++block_sweeps > most_block_sweeps) continue;
    append(figures, block_figures(rows, results.context, platform));
    drawn.insert(rows.begin(), rows.end());
  }
  for (Figure& figure : figures) figure.name = results.experiment + " " + figure.name;
  html.figures(figures);
  const Rows rest =
      all_where(all_rows(results), [&](const Row* row) { return !drawn.contains(row); });
  if (rest.empty()) return;
  const Case& of = rest.front()->of;
  html.figures({time_figure(rest,
                            fmt::format("{}: {}", results.experiment,
                                        case_text({of.kernel, of.type, of.size, of.steps})),
                            platform)},
               "large");
}

}  // namespace

void add_experiment_results(Html& html, const Results& results) {
  // A later release may know experiments that this one does not.
  const Experiment* known = nullptr;
  for (const Experiment& experiment : experiments()) {
    if (experiment.name == results.experiment) known = &experiment;
  }
  const Caption platform{platform_text(results.context), caveats_of(results)};
  html.element("h3", results.experiment + (known != nullptr ? ": " + known->question : ""));
  html.element("h4", platform.text);
  html.add({Lines{results.conclusion}});
  add_figures(html, results, platform);
  const Rows rows = all_rows(results);
  const Notes notes(rows, results.context);
  html.nest("details", [&] {
    html.element("summary", "Times and diagnoses");
    if (known != nullptr && rows.size() <= most_rows_tabled) {
      for (const Table& table : known->tables(rows, notes)) html.add({table});
    }
    html.nest("div class='notes'", [&] { html.add({notes.lines()}); });
  });
}

}  // namespace study
