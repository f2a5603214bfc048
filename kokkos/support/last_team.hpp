// A reduction inside one parallel_for, in which the last team to finish joins the others' values.
// parallel_reduce works alike, but every thread runs its long ending, which shows in a short
// kernel.
#pragma once

#include "common/algorithms/strided_sum.hpp"
#include "kokkos/support/teams.hpp"

namespace study {

// Joins the threads' values in scratch memory, eight at a time. Thread 0 gets the result.
template <class Reduction, class Value>
KOKKOS_FUNCTION Value reduce_team(const Team& team, Value* of_threads, Value own) {
  constexpr int fan_in = 8;
  const int rank = team.team_rank();
  STUDY_NO_UNROLL
  for (int count = team.team_size(); count > 1;) {
    const int joiners = (count + fan_in - 1) / fan_in;
    if (rank >= joiners && rank < count) of_threads[rank] = own;
    team.team_barrier();
    if (rank < joiners) {
      STUDY_UNROLL
      for (int i = 1; i < fan_in; ++i) {
        if (rank + i * joiners < count) own = Reduction{}(own, of_threads[rank + i * joiners]);
      }
    }
    count = joiners;
  }
  return own;
}

template <class Reduction, class Partial>
struct ReduceInLastTeam {
  using Value = typename Reduction::Value;

  Partial partial;
  View<Value*> of_teams{};
  View<int> finished{};
  View<Value> result{};

  KOKKOS_FUNCTION void operator()(const Team& team) const {
    const int teams = team.league_size();
    Value value = partial(thread_index(team), Index{teams} * team.team_size());
    Value* of_threads = scratch<Value>(team, team.team_size());
    bool& is_last = *scratch<bool>(team);
    value = reduce_team<Reduction>(team, of_threads, value);
    if (team.team_rank() == 0) {
      of_teams(team.league_rank()) = value;
      Kokkos::memory_fence();
      is_last = Kokkos::atomic_fetch_add(&finished(), 1) == teams - 1;
      if (is_last) Kokkos::memory_fence();
    }
    team.team_barrier();
    if (!is_last) return;
    value = Reduction::identity();
    STUDY_NO_UNROLL
    for (int i = team.team_rank(); i < teams; i += team.team_size())
      value = Reduction{}(value, of_teams(i));
    value = reduce_team<Reduction>(team, of_threads, value);
    if (team.team_rank() != 0) return;
    result() = value;
    finished() = 0;
  }
};

template <class Value>
std::size_t last_team_scratch_bytes(int team_size) {
  return scratch_bytes<Value>(team_size) + scratch_bytes<bool>();
}

template <class Reduction, class Bounds, class Partial>
Work reduce_in_last_team(const char* label, const Partial& partial,
                         typename Reduction::Value* result, const Launch& launch,
                         int resident = full_occupancy) {
  using Value = typename Reduction::Value;
  const int size = launch.block.automatic() ? (on_gpu ? 256 : 1) : launch.block.x;
  const Index teams = striding_blocks(partial.items(), size, launch, resident);
  const ReduceInLastTeam<Reduction, Partial> kernel{
      partial, View<Value*>(launch.workspace<Value>(teams), teams),
      View<int>(launch.workspace<int>(1)), View<Value>(result)};
  const TeamShape shape{.size = size, .scratch_bytes = last_team_scratch_bytes<Value>(size)};
  return parallel_for_work(
      label, team_policy<Kokkos::ParallelForTag, Bounds>(shape, league_of(teams), kernel), kernel);
}

}  // namespace study
