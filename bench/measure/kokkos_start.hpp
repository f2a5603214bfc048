// Starts Kokkos as a job asks, and says which tools came with it.
#pragma once

#include <memory>

#include "bench/measure/platform.hpp"

namespace study {

// Null where Kokkos cannot run. Throws BadInput for a flag or a tool that it does not take.
std::unique_ptr<KokkosRuntime> start_kokkos(const Platform& platform, const Names& flags);

// The profilers in this process, whose cost is part of every time.
Names loaded_tools(const Names& flags);

}  // namespace study
