// Kokkos::parallel_for under RangePolicy and MDRangePolicy. Kokkos aborts on a shape that it cannot
// launch, so these ask first, outside the timed work.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <string>

#include "kokkos/support/control.hpp"
#include "kokkos/support/space.hpp"

namespace study {

// For a range too long for Kokkos's default index, which has 32 bits on the GPU.
using WideIndex = Kokkos::IndexType<Index>;

// The margin lets the last block run past the end without the index wrapping.
constexpr bool fits_default_index(Index count) { return fits_int(count + (1 << 20)); }

// The work of one Kokkos::parallel_for.
template <class Policy, class Body>
Work parallel_for_work(const char* label, const Policy& policy, const Body& body) {
  return with_control(policy, body, [=] { Kokkos::parallel_for(label, policy, body); });
}

// Calls use(policy) with a RangePolicy over [0, count), whose index has 64 bits only if it must.
template <class Use>
Work with_range_policy(Index count, const Use& use) {
  if (fits_default_index(count)) return use(Kokkos::RangePolicy<Space>(space(), 0, count));
  return use(Kokkos::RangePolicy<Space, WideIndex>(space(), 0, count));
}

template <class Body>
Work range_for(const char* label, Index count, const Body& body) {
  return with_range_policy(
      count, [&](const auto& policy) { return parallel_for_work(label, policy, body); });
}

// Left is the GPU's default order. Naming it keeps the first index the fastest on the host too.
template <int rank, class... Traits>
using TilePolicy =
    Kokkos::MDRangePolicy<Space, Kokkos::Rank<rank, Kokkos::Iterate::Left, Kokkos::Iterate::Left>,
                          Traits...>;

// The most points in a tile, as Kokkos reports it. It is the same for every kernel.
inline Index reported_tile_limit() {
  return TilePolicy<2>(space(), {0, 0}, {1, 1}).max_total_tile_size();
}

// Up to 5.0, a parallel_for launches a tile above the reported limit if its LaunchBounds allow.
// Later releases abort.
constexpr bool bounds_lift_tile_limit = on_gpu && KOKKOS_VERSION < 50099;
using LargeTile = Kokkos::LaunchBounds<1024>;

inline Index largest_tile() {
  return bounds_lift_tile_limit ? Index{LargeTile::maxTperB} : reported_tile_limit();
}

inline void require_tile_within(Block tile, Index limit, const std::string& whose) {
  if (tile.threads() <= limit) return;
  throw Unsupported("a tile of " + std::to_string(tile.threads()) + " points is above " + whose +
                    ", " + std::to_string(limit));
}

// An MDRangePolicy from 0 to `extents` with this tile. Throws Unsupported if it could not launch.
template <class Policy>
Policy tile_policy(const std::array<Index, Policy::rank>& extents, Block tile,
                   const Space& instance = space()) {
  // The message names the tighter of the two limits.
  constexpr Index bound = on_gpu ? Policy::launch_bounds::maxTperB : 0;
  if (bound > 0 && bound <= largest_tile())
    require_tile_within(tile, bound, "the policy's LaunchBounds");
  require_tile_within(tile, largest_tile(), "this Kokkos's limit");
  const std::array<int, 3> sides{tile.x, tile.y, tile.z};
  typename Policy::point_type begin{};
  typename Policy::point_type end{};
  typename Policy::tile_type shape{};  // zeros ask for the default tile
  for (std::size_t axis = 0; axis < extents.size(); ++axis) {
    end[axis] = extents[axis];
    if (!tile.automatic()) shape[axis] = sides[axis];
  }
  return Policy(instance, begin, end, shape);
}

// Skips a size that a policy with the default index cannot count to.
inline void require_default_index(Index points) {
  if (!fits_default_index(points)) throw Unsupported("this policy is run only below 2^31 points");
}

// A RangePolicy over [0, count), for a problem that counts in ints anyway.
inline Kokkos::RangePolicy<Space> default_range(Index count) {
  require_default_index(count);
  return {space(), 0, count};
}

// Calls use(policy) with the plainest MDRangePolicy that can run this tile over these extents.
template <int rank, class Use>
Work with_tile_policy(const std::array<Index, rank>& extents, Block tile, const Use& use,
                      const Space& instance = space()) {
  Index points = 1;
  for (const Index extent : extents) points *= extent;
  if (!fits_default_index(points)) {
    return use(tile_policy<TilePolicy<rank, WideIndex, LargeTile>>(extents, tile, instance));
  }
  if constexpr (bounds_lift_tile_limit) {
    if (tile.threads() > reported_tile_limit())
      return use(tile_policy<TilePolicy<rank, LargeTile>>(extents, tile, instance));
  }
  return use(tile_policy<TilePolicy<rank>>(extents, tile, instance));
}

// The work of a parallel_for under an MDRangePolicy. On the GPU, its tile is the CUDA block.
template <int rank, class Body>
Work mdrange_for(const char* label, const std::array<Index, rank>& extents, Block tile,
                 const Body& body) {
  return with_tile_policy<rank>(
      extents, tile, [&](const auto& policy) { return parallel_for_work(label, policy, body); });
}

}  // namespace study
