// What mpirun or srun says of this process, through its environment. No MPI library is linked.
#pragma once

#include <functional>
#include <string>

#include "bench/plan/options.hpp"

namespace study {

struct Rank {
  int index = 0;
  int count = 1;
  int on_node = 0;
  bool is_uncounted = false;  // the launcher does not say how many, so the count is the least
};

using Environment = std::function<const char*(const char* name)>;

// Rank 0 of 1 without a launcher. Throws BadInput for variables that contradict each other.
Rank launcher_rank(const Environment& environment);
// The same for all ranks of one start of the launcher. Empty if the launcher gives it no name.
std::string launcher_job(const Environment& environment);

// Sets the share and the GPU's slot from --shard and the launcher. With both, each array task's
// shard is divided again among its ranks.
void take_place(Settings& settings, const Rank& rank);

}  // namespace study
