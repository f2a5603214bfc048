// What to change in a traced program. See docs/trace.md.
#pragma once

#include "bench/analysis/rules/finding.hpp"
#include "bench/analysis/rules/speed.hpp"

namespace study {

// By a Kokkos kernel's name, the one CUDA kernel that surely does the same work.
using NativeTwins = std::map<std::string, Kernel>;

// All that the rules find in the kernels' shapes, however small.
FindingList kernel_findings(const Program& program, const NativeTwins& twins);

// What mending the kernel's launch shape should save, with no twin to go by.
double saving_from_shapes_us(const Kernel& kernel, const Process& process);

struct RankedFindings {
  // Those of the time loop first. Among those, the largest saving first, and then those without
  // one.
  FindingList worthwhile{};
  FindingList minor{};
};

// Of the program, or of one of its phases. What is worthwhile is judged against `whole_us`.
RankedFindings ranked_findings(const Program& program, double whole_us,
                               const NativeTwins& twins = {});

}  // namespace study
