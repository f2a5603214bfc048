#pragma once

#include "bench/results/results.hpp"

namespace study {

// Signs that the GPU was throttled or shared during a run. Pairing does not cancel that: a slow
// clock turns a memory-bound kernel into a compute-bound one, and so changes the ratios themselves.
Names signs_of_an_unsteady_gpu(const Results& results);

}  // namespace study
