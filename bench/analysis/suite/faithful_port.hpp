// The Kokkos row and the CUDA row that do the same work. A first port may use a convenient call
// that does something else, and what that costs is a trap, and no cost of porting.
#pragma once

#include "bench/analysis/suite/measured_case.hpp"

namespace study {

// Whether the workload declares that its first port does something else than any CUDA would.
bool has_trap(const MeasuredCase& measured);

// The CUDA variant that a Kokkos row names as its partner, or else as its twin. It may be empty.
const std::string& partner_or_twin(const Row& kokkos);

// A Kokkos variant against its partner or its twin, or against `otherwise` if it names neither.
// Each is at the textbook kernel's block or the nearest, so no time enters the choice. None unless
// both were timed on the GPU.
std::optional<Verdict> against_partner(const MeasuredCase& measured, const std::string& variant,
                                       const Row* otherwise = nullptr);

std::optional<Verdict> faithful_port(const MeasuredCase& measured);

}  // namespace study
