// Tells a wait or an allocation that Kokkos makes inside one of its calls from the user's own.
#pragma once

#include "bench/analysis/rules/finding.hpp"

namespace study {

// The call and what the user can do about it, or no call for the user's own operation. CUDA's calls
// have no label, so they go by the operations among `all` that are at the same place.
Remedy remedy_within_kokkos(const Operation& operation, const std::vector<Operation>& all);

// Thrust and CUB, with which Kokkos sorts, put a range of NVTX around each call. Empty outside one.
std::string library_call_around(const Operation& operation);

}  // namespace study
