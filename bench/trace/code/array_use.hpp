// From a kernel's accesses to the bytes that it must move, and how well its warps fetch them.
#pragma once

#include "bench/trace/code/accesses.hpp"

namespace study {

// Without what Kokkos has allocated for itself.
double reached_bytes(const LaunchArguments& arguments);
// The level 1 scratch of a Kokkos team, or 0.
Index scratch_bytes(const LaunchArguments& arguments);

// None if no access could be traced to an array.
std::optional<ArrayUse> array_use(const std::vector<GlobalAccess>& accesses,
                                  const LaunchArguments& arguments, Block block);

std::vector<GlobalAccess> without_kokkos_own(std::vector<GlobalAccess> accesses,
                                             const LaunchArguments& arguments);
Instructions count_instructions(const Listing& listing, const std::vector<GlobalAccess>& accesses);

}  // namespace study
