// Launches under a TeamPolicy. Kokkos may abort on a team that it cannot launch, so these ask for
// its limits first, and throw Unsupported.
#pragma once

#include <algorithm>
#include <cstddef>
#include <limits>
#include <string>

#include "kokkos/support/policies.hpp"

namespace study {

// Scratch level 0 is the GPU's shared memory. On the CPU both levels are ordinary memory, and level
// 0 is too small for the kernels' tiles.
constexpr int scratch_level = on_gpu ? 0 : 1;

struct TeamShape {
  int size;  // 0 for what Kokkos::AUTO would choose
  int vector_length = 1;
  std::size_t scratch_bytes = 0;
};

// A TeamPolicy that is known to launch. league(team_size) says how many teams the work needs.
template <class Pattern = Kokkos::ParallelForTag, class... Traits, class League, class Body>
auto team_policy(TeamShape shape, const League& league, const Body& body) {
  using Policy = Kokkos::TeamPolicy<Space, Traits...>;
  const auto make = [&](int teams, int size) {
    Policy policy(space(), teams, size, shape.vector_length);
    if (shape.scratch_bytes > 0)
      policy.set_scratch_size(scratch_level, Kokkos::PerTeam(shape.scratch_bytes));
    return policy;
  };
  const auto require = [](const char* what, Index asked, Index limit) {
    if (asked <= limit) return;
    throw Unsupported(std::string(what) + " " + std::to_string(asked) + " is above " +
                      Space::name() + "'s limit of " + std::to_string(limit) + " for this kernel");
  };
  require("vector length", shape.vector_length, Policy::vector_length_max());
  require("scratch size", static_cast<Index>(shape.scratch_bytes),
          Policy::scratch_size_max(scratch_level));
  const Policy probe = make(1, 1);
  // Kokkos recommends 0 where no team fits.
  const int size =
      shape.size > 0 ? shape.size : std::max(1, probe.team_size_recommended(body, Pattern{}));
  require("team size", size, probe.team_size_max(body, Pattern{}));
  const Index teams = league(size);
  require("league size", teams, std::numeric_limits<int>::max() - 1);
  return make(static_cast<int>(teams), size);
}

// TeamPolicy with at least `threads` threads in all; thread_index() numbers them.
template <class Body>
Work team_for(const char* label, Index threads, Block team, const Body& body) {
  const auto league = [=](int size) { return ceil_div(threads, size); };
  return parallel_for_work(label, team_policy({team.x}, league, body), body);
}

KOKKOS_INLINE_FUNCTION Index thread_index(const Team& team) {
  return Index{team.league_rank()} * team.team_size() + team.team_rank();
}

template <class Body>
struct ItemPerThread {
  Body body;
  Index items;

  KOKKOS_FUNCTION void operator()(const Team& team) const {
    const Index i = thread_index(team);
    if (i < items) body(i);
  }
};

// body(i) for each item, under a TeamPolicy: the way to choose a 1-D loop's block size.
template <class Body>
Work team_for_each(const char* label, Index items, Block team, const Body& body) {
  return team_for(label, items, team, ItemPerThread<Body>{body, items});
}

// body(item, row) for each item of each row. A league has one dimension, so each team finds its row
// by division.
template <class Body>
struct AlongRows {
  Body body;
  Index items_per_row;
  unsigned teams_per_row;

  KOKKOS_FUNCTION void operator()(const Team& team) const {
    const unsigned rank = team.league_rank();
    const Index item = Index{rank % teams_per_row} * team.team_size() + team.team_rank();
    if (item < items_per_row) body(item, rank / teams_per_row);
  }
};

template <class Body>
Work along_rows(const char* label, Index items_per_row, Index rows, Block team, const Body& body) {
  AlongRows<Body> kernel{body, items_per_row, 0};
  const auto league = [=](int size) { return ceil_div(items_per_row, size) * rows; };
  const auto policy = team_policy({team.x}, league, kernel);
  kernel.teams_per_row = policy.league_size() / rows;
  return parallel_for_work(label, policy, kernel);
}

inline void require_power_of_two(int team_size) {
  if (on_gpu && (team_size & (team_size - 1)) != 0) {
    throw Unsupported("a Kokkos team that reduces or scans on the GPU needs a power of two");
  }
}

inline auto league_of(Index teams) {
  return [teams](int /*team_size*/) { return teams; };
}

// Scratch memory is aligned for 16-byte loads.
constexpr std::size_t scratch_alignment = 16;

template <class T>
constexpr std::size_t scratch_bytes(Index count = 1) {
  return count * sizeof(T) + scratch_alignment;
}

template <class T>
KOKKOS_INLINE_FUNCTION T* scratch(const Team& team, int count = 1) {
  return static_cast<T*>(
      team.team_shmem().get_shmem_aligned(count * sizeof(T), scratch_alignment, scratch_level));
}

// A team of exactly `threads` threads, for a kernel that keeps values in registers across barriers.
// A CPU has no team so large, so there one real thread does the work of each of them in turn.
template <int threads>
struct FixedTeam {
  static constexpr int team_size = on_gpu ? threads : 1;
  static constexpr int slots = threads / team_size;

  // Calls body(thread, slot). A thread's values are element `slot` of a local array of `slots`.
  template <class Body>
  KOKKOS_FORCEINLINE_FUNCTION static void each(const Team& team, const Body& body) {
    for (int slot = 0; slot < slots; ++slot) body(team.team_rank() * slots + slot, slot);
  }
};

// TeamPolicy for a kernel written with FixedTeam<threads>. LaunchBounds is CUDA's
// __launch_bounds__.
template <int threads, int teams_per_multiprocessor = 0, class Body>
Work bounded_team_for(const char* label, Index teams, std::size_t scratch_size, const Body& body) {
  using Bounds = Kokkos::LaunchBounds<threads, teams_per_multiprocessor>;
  const TeamShape shape{.size = FixedTeam<threads>::team_size, .scratch_bytes = scratch_size};
  return parallel_for_work(
      label, team_policy<Kokkos::ParallelForTag, Bounds>(shape, league_of(teams), body), body);
}

}  // namespace study
