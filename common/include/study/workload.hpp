// Public: how to declare a workload. It needs neither CUDA nor Kokkos. See docs/your-workload.md.
//
//   Workload, Parameter, Type, Ceiling        its name, default sizes, parameters and ceiling
//   Form, DeclaredRule                        what it stands for in a brief, and its rules
//   Setup, Access, Tolerance, roundoff<T>     the problem: buffers, what is right, its cost
//   Random, for_each_index, for_each_chunk    seeded inputs, and parallel loops for the reference
//   STUDY_NATIVE_VARIANT, STUDY_KOKKOS_VARIANT, STUDY_VENDOR_VARIANT
//                                             register the function above them as a variant
//   Variant, linear_blocks                    what a registration says about its variant
//   Variants, Impl                            register a list of variants
//   Launch, Block, Work, Unsupported          what a variant is given, and what it hands back
//   Index, ceil_div, STUDY_HOST_DEVICE        arithmetic for host and device code
#pragma once

#include "common/registry.hpp"
