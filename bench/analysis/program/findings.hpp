// What to change in a traced program. The thresholds and the estimates are in docs/trace.md.
#pragma once

#include <map>
#include <vector>

#include "bench/results/trace/trace.hpp"

namespace study {

// Below this a kernel's time is that of its launch, whatever its shape.
constexpr double shortest_shaped_launch_us = 10;

using TraceFindings = std::vector<Finding>;

// By a Kokkos kernel's name, the one CUDA kernel that surely does the same work.
using NativeTwins = std::map<std::string, TracedKernel>;

// Both give all that their rules find, however small, with times as parts of the wall clock.
TraceFindings kernel_findings(const Program& program, const NativeTwins& twins);
TraceFindings operation_findings(const Program& program);

// What mending the kernel's launch shape should save, with no twin to go by.
double saving_from_shapes_us(const TracedKernel& kernel, const Process& process);

struct RankedFindings {
  TraceFindings worthwhile{};  // the largest saving first, and then those without an estimate
  TraceFindings minor{};
};

RankedFindings ranked_findings(const Program& program, const NativeTwins& twins = {});

}  // namespace study
