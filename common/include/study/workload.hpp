// Public: how to declare a workload. It needs neither CUDA nor Kokkos. See docs/your-workload.md.
//
//   Workload, Type, Ceiling                   its name, default sizes and ceiling
//   Setup, Access, Tolerance, roundoff<T>     the problem: buffers, what is right, its cost
//   Random, for_each_index, for_each_chunk    seeded inputs, and parallel loops for the reference
//   Variants, Variant, Impl, linear_blocks    registration
//   Launch, Block, Work, Unsupported          what a variant is given, and what it hands back
//   Index, ceil_div, STUDY_HOST_DEVICE        arithmetic for host and device code
#pragma once

#include "common/registry.hpp"
