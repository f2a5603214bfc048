#include "bench/experiments/experiment.hpp"

#include "bench/base/lists.hpp"
#include "bench/base/text.hpp"
#include "bench/experiments/findings.hpp"

namespace study {

const std::vector<Experiment>& experiments() {
  static const std::vector all{block_size_experiment(), first_touch_experiment(),
                               small_grid_experiment(), debug_build_experiment(),
                               crossover_experiment(),  build_cost_experiment()};
  return all;
}

const Experiment& find_experiment(const std::string& name) {
  const Names names = mapped(experiments(), &Experiment::name);
  return experiments()[find_name("experiment", name, names)];
}

ExperimentViews experiment_views() {
  ExperimentViews views;
  for (const Experiment& each : experiments()) views[each.name] = {each.question, each.tables};
  return views;
}

Block nearest_tile(Block tile, Index limit) {
  for (int* side : {&tile.z, &tile.y, &tile.x}) {
    while (tile.threads() > limit && *side > 1) *side /= 2;
  }
  return tile;
}

void draw_conclusion(Results& results) {
  if (results.experiment.empty()) return;
  const Findings findings{all_rows(results), results.context, results.compilations};
  Names sentences;
  bool has_gaps = false;
  const auto add = [&](const char* opening, auto sentence, auto... model) {
    try {
      sentences.push_back(opening + sentence(findings, model...));
    } catch (const NotTimed&) {
      has_gaps = true;
    }
  };
  for (const Sentence& sentence : find_experiment(results.experiment).conclusion) {
    if (const auto* for_each_model = std::get_if<1>(&sentence)) {
      if (results.context.backend == Backend::cuda) add("Native: ", *for_each_model, Impl::native);
      add("Kokkos: ", *for_each_model, Impl::kokkos);
    } else {
      add("", std::get<0>(sentence));
    }
  }
  if (has_gaps)
    sentences.emplace_back("Some rows were not timed, so part of the conclusion is missing.");
  results.conclusion = non_empty(sentences);
}

}  // namespace study
