// An experiment is a few ordinary runs in one results file, and a conclusion drawn from that file.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "bench/render/notes.hpp"

namespace study {

class Findings;

struct Experiment {
  std::string name;
  std::string question;
  Names gpu_parts;              // the flags of each run
  Names host_parts{};           // what has meaning on a CPU
  std::string needs_gpu_for{};  // when nothing has
  bool fits_tiles = false;      // where its block is too large a tile, both sides take the nearest
  std::function<std::vector<Table>(const Rows&, const Notes&)> tables;
  std::function<void(Findings&)> conclude;
};

const std::vector<Experiment>& experiments();
const Experiment& find_experiment(const std::string& name);

// The tile itself, or with its last sides halved until it has at most `limit` points. The first
// side goes last, since it is the contiguous one.
Block nearest_tile(Block tile, Index limit);

// For results that an experiment made.
Names conclude(const Results& results);
void add_experiment(Document& document, const Results& results);

Experiment block_size_experiment();
Experiment first_touch_experiment();
Experiment small_grid_experiment();
Experiment debug_build_experiment();
Experiment crossover_experiment();

}  // namespace study
