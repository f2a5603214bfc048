// Which Kokkos rows get a control: their own functor in a plain CUDA kernel of the same shape.
#pragma once

#include <vector>

#include "bench/plan/options.hpp"

namespace study {

struct Control {
  const RegisteredVariant* of;
  Block block;
};

// Every row of the named variants. With no names, the rows that `explain` goes through: Kokkos as
// written, and its twin at the textbook kernel's block.
std::vector<Control> controls_for(const RegisteredWorkload& workload, const Selection& selection,
                                  const Names& variants);

}  // namespace study
