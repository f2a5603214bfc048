// An experiment is a few ordinary runs in one results file, and a conclusion drawn from that file.
#pragma once

#include <string>
#include <variant>
#include <vector>

#include "bench/analysis/suite/notes.hpp"

namespace study {

struct Findings;

// A sentence of a conclusion; an empty one is left out. The second kind is written once for native
// and once for Kokkos, each headed by its name.
using Sentence =
    std::variant<std::string (*)(const Findings&), std::string (*)(const Findings&, Impl)>;

struct Experiment {
  std::string name;
  std::string question;
  Names gpu_parts{};            // the flags of each run
  Names host_parts{};           // the same for a CPU, if any run has meaning there
  std::string needs_gpu_for{};  // what it is about, if it has no host parts
  bool fits_tiles = false;      // if its block is too large for a tile, both sides use nearest_tile
  bool only_compiles = false;   // in the place of any runs
  Document (*tables)(const Rows&, const Notes&);
  std::vector<Sentence> conclusion;
};

const std::vector<Experiment>& experiments();
const Experiment& find_experiment(const std::string& name);
ExperimentViews experiment_views();

// The tile itself, or with its last sides halved until it has at most `limit` points. The first
// side goes last, since it is the contiguous one.
Block nearest_tile(Block tile, Index limit);

// Brings an experiment's conclusion up to date with its rows. Other results stay as they are. A
// sentence whose rows were not timed is left out, and the gap is named.
void draw_conclusion(Results& results);

Experiment block_size_experiment();
Experiment first_touch_experiment();
Experiment small_grid_experiment();
Experiment debug_build_experiment();
Experiment crossover_experiment();
Experiment build_cost_experiment();

}  // namespace study
