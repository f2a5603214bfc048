// Which kernels of a program's two versions do the same work.
#pragma once

#include <vector>

#include "bench/results/trace/trace_file.hpp"

namespace study {

// Every kernel of both versions once, the largest gap first. The user's pairs come before any
// guess.
std::vector<KernelPair> pair_kernels(const Program& native, const Program& kokkos,
                                     const std::vector<GivenPair>& given);

void put_largest_gap_first(std::vector<KernelPair>& pairs);

// Throws BadInput for a name that its version does not have.
void require_known_kernels(const Trace& trace, const std::vector<GivenPair>& given);

}  // namespace study
