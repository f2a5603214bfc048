// What compiling costs, as a part for each file and a part for each kernel.
#pragma once

#include "bench/results/suite/results.hpp"

namespace study {

struct LinearCost {
  double of_a_file;
  double of_a_kernel;
};

struct BuildCost {
  LinearCost cpu_us;
  LinearCost object_bytes;
  const Compilation* largest;  // for its memory, which does not add up, and for its program
  bool is_kernel_time_noise;   // some round of the small file took as long as one of the large

  double whole_us() const;  // of the largest
};

// None unless two sizes of the program were compiled in that way.
std::optional<BuildCost> build_cost(const std::vector<Compilation>& all, Impl impl,
                                    BuildKind build);

}  // namespace study
