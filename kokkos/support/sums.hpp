// Kokkos::parallel_reduce under each policy. A sum into a View returns at once; a sum into a scalar
// waits for the device.
#pragma once

#include "common/algorithms/strided_sum.hpp"
#include "kokkos/support/teams.hpp"

namespace study {

template <class Policy, class Body, class T>
Work parallel_reduce_work(const char* label, const Policy& policy, const Body& body, T* result) {
  note_policy(policy);
  return [=, sum = View<T>(result)] { Kokkos::parallel_reduce(label, policy, body, sum); };
}

using SummingBounds =
    Kokkos::LaunchBounds<largest_summing_block, summing_blocks_per_multiprocessor>;

template <class League, class Body>
auto reducing_teams(Block team, const League& league, const Body& body) {
  require_power_of_two(team.x);
  return team_policy<Kokkos::ParallelReduceTag, SummingBounds>({team.x}, league, body);
}

template <class T, class Term>
struct AddTerms {
  Term term;

  KOKKOS_FUNCTION void operator()(Index i, T& sum) const { sum += term(i); }
};

// Each thread of the league adds its partial_sum(thread, threads) to the reduction.
template <class T, class PartialSum>
struct AddPartialSums {
  PartialSum partial_sum;

  KOKKOS_FUNCTION void operator()(const Team& team, T& sum) const {
    sum += partial_sum(thread_index(team), Index{team.league_size()} * team.team_size());
  }
};

template <class T, class PartialSum>
auto striding_teams(const AddPartialSums<T, PartialSum>& body, const Launch& launch,
                    int resident = full_occupancy) {
  const auto league = [&](int size) {
    return striding_blocks(body.partial_sum.items(), size, launch, resident);
  };
  return reducing_teams(launch.block, league, body);
}

template <class T, class PartialSum>
Work team_sum(const char* label, const PartialSum& partial_sum, T* result, const Launch& launch) {
  const AddPartialSums<T, PartialSum> body{partial_sum};
  return parallel_reduce_work(label, striding_teams(body, launch), body, result);
}

// As textbook CUDA sums: each team adds up its threads' partial sums, and then adds that to the
// result with an atomic. parallel_reduce instead lets the last team to finish add up the others'.
template <class T, class PartialSum>
struct AddWithAtomics {
  PartialSum partial_sum;
  View<T> result;

  KOKKOS_FUNCTION void operator()(const Team& team) const {
    T sum = partial_sum(thread_index(team), Index{team.league_size()} * team.team_size());
    team.team_reduce(Kokkos::Sum<T>(sum));
    Kokkos::single(Kokkos::PerTeam(team), [&] { Kokkos::atomic_add(&result(), sum); });
  }
};

template <class T, class PartialSum>
auto striding_teams(const AddWithAtomics<T, PartialSum>& body, const Launch& launch) {
  require_power_of_two(launch.block.x);
  const auto league = [&](int size) {
    return striding_blocks(body.partial_sum.items(), size, launch);
  };
  return team_policy({launch.block.x}, league, body);
}

template <class Sums>
Work after_zeroing(const Sums& result, const Work& add) {
  return [=] {
    Kokkos::deep_copy(space(), result, typename Sums::value_type{});
    add();
  };
}

}  // namespace study
