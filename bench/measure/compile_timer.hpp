// Compiles one program in both models, and measures the compiler. It needs no GPU.
#pragma once

#include "bench/plan/options.hpp"

namespace study {

// It uses the Kokkos that Kokkos_ROOT names, or else that of this build. After an interruption the
// results are incomplete, and hold the whole rounds. Throws an Error if a build fails.
Results time_compilations(const Settings& settings, int& interruption);

}  // namespace study
