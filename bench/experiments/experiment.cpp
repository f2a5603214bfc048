#include "bench/experiments/experiment.hpp"

#include "bench/experiments/findings.hpp"

namespace study {

const std::vector<Experiment>& experiments() {
  static const std::vector all{block_size_experiment(), first_touch_experiment(),
                               small_grid_experiment(), debug_build_experiment(),
                               crossover_experiment()};
  return all;
}

const Experiment& find_experiment(const std::string& name) {
  Names names;
  for (const auto& experiment : experiments()) names.push_back(experiment.name);
  return experiments()[find_name("experiment", name, names)];
}

Block nearest_tile(Block tile, Index limit) {
  for (int* side : {&tile.z, &tile.y, &tile.x}) {
    while (tile.threads() > limit && *side > 1) *side /= 2;
  }
  return tile;
}

Names conclude(const Results& results) {
  Findings findings(all_rows(results), results.context);
  find_experiment(results.experiment).conclude(findings);
  return findings.sentences();
}

void add_experiment(Document& document, const Results& results) {
  const Experiment& experiment = find_experiment(results.experiment);
  const Rows rows = all_rows(results);
  const Notes notes(rows, results.context);
  document.emplace_back(Heading{experiment.name + ": " + experiment.question});
  for (const Table& table : experiment.tables(rows, notes)) document.emplace_back(table);
  document.emplace_back(notes.lines());
  document.emplace_back(Heading{"Conclusion"});
  document.emplace_back(Lines{conclude(results)});
}

}  // namespace study
