// What each version of Kokkos does on CUDA. Advice reads it here, and no rule spells a version.
#pragma once

#include <string>
#include <vector>

#include "common/vocabulary.hpp"

namespace study {

struct KokkosFacts {
  std::string since;  // the first release of which these hold
  // An MDRange's default tile fills a block, and a warp runs along the fastest index. Before, the
  // tile was 16x2 or 16x2x2, and a block's x was the first index in either order.
  bool has_wide_tiles;
  bool honours_memory_traits;  // Restrict and RandomAccess
  // nvcc's builds launch a functor of any size without a wait, unless it has HintHeavyWeight.
  bool launches_without_waiting;
  Index most_shared_bytes;  // of a block, on every GPU
};

// The same in every version of the table.
constexpr Index largest_tile = 512;            // an MDRange aborts or throws above it
constexpr Index largest_unwaited_bytes = 512;  // of a functor with its policy

// Oldest first.
const std::vector<KokkosFacts>& kokkos_versions();
// The newest ones for a version that cannot be read.
const KokkosFacts& facts_of(const std::string& version);
// The first version that has the fact.
std::string first_version_with(bool KokkosFacts::*fact);

// 4, 7 and 1 for "4.7.01". A part that is no number gives 0.
std::vector<long> version_numbers(const std::string& version);

}  // namespace study
