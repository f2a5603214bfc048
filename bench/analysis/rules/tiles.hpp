// What the two rules on an MDRange's tile share.
#pragma once

#include <algorithm>

#include "bench/analysis/rules/rules.hpp"

namespace study {

// Kokkos launches as many blocks as one block has threads.
inline bool is_mdrange_reduction(const Subject& subject) {
  const KernelLaunch& launch = subject.launch();
  return subject.kernel.policy.kind == PolicyKind::mdrange &&
         subject.kernel.policy.pattern != Pattern::parallel_for && launch.block.x == 1 &&
         launch.block.z == 1 && launch.grid.threads() == launch.block.y &&
         launch.block.y >= warp_threads;
}

// The tiles are given with their fastest index first.
inline Remedy with_tiles(std::vector<Extents> tiles, Order order) {
  for (Extents& tile : tiles) {
    if (order == Order::right) std::ranges::reverse(tile);
  }
  return {.tiles = std::move(tiles), .order_is_unknown = order == Order::unknown};
}

}  // namespace study
