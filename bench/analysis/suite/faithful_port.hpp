// The Kokkos row that does what the textbook kernel does. A first port may use a convenient call
// that does something else, and what that costs is a trap, and no cost of porting.
#pragma once

#include "bench/analysis/suite/measured_case.hpp"

namespace study {

// Whether the workload declares that its first port does something else than the textbook kernel.
bool has_trap(const MeasuredCase& measured);

// A Kokkos variant against the textbook kernel, at that kernel's block or the nearest. No time
// enters the choice. None unless both were timed on the GPU.
std::optional<Verdict> against_textbook(const MeasuredCase& measured, const std::string& variant);

std::optional<Verdict> faithful_port(const MeasuredCase& measured);

}  // namespace study
