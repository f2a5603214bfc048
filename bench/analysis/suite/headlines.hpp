// A study's findings, in sentences computed from its data.
#pragma once

#include "bench/analysis/suite/study.hpp"

namespace study {

// Each names the GPU and the Kokkos version that it holds for.
Names headlines(const Study& study);

// Those of them that say whether a run's replicas found a slow GPU.
Names fleet_headlines(const Study& study);

}  // namespace study
