// What --size survey runs: sizes that a workload's variants were not tuned for.
#pragma once

#include <cstdint>
#include <vector>

#include "common/registry.hpp"

namespace study {

// Odd, round, small, thin and flat sizes, each a part of the largest of the `usual` ones. They
// depend on nothing but the workload and the seed, so runs on different GPUs can be compared.
std::vector<Extents> survey_sizes(const RegisteredWorkload& workload,
                                  const std::vector<Extents>& usual, std::uint64_t seed);

// Both, unless the workload has only one.
std::vector<Type> survey_types(const RegisteredWorkload& workload);

}  // namespace study
