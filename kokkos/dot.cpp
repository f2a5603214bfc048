#include "common/workloads/dot.hpp"
#include "kokkos/support/last_team.hpp"
#include "kokkos/support/sums.hpp"

namespace study {
namespace {

template <class T>
Work range(const Dot<T>& p, const Launch& /*launch*/) {
  const View<const T*> a(p.a, p.n);
  const View<const T*> b(p.b, p.n);
  const auto add = KOKKOS_LAMBDA(Index i, T & sum) { sum += a(i) * b(i); };
  return with_range_policy(p.n, [&](const auto& policy) {
    return parallel_reduce_work("dot.range", policy, add, p.result);
  });
}
STUDY_KOKKOS_VARIANT(Dot, range, .summary = "parallel_reduce over a RangePolicy",
                     .as_written = true, .partner = "cub");

template <class T>
Work team(const Dot<T>& p, const Launch& launch) {
  return team_sum("dot.team", sum_of_products<Views>(p.a, p.b, p.n), p.result, launch);
}
STUDY_KOKKOS_VARIANT(Dot, team, .summary = "parallel_reduce over teams, with a grid-stride loop",
                     .blocks = linear_blocks(), .teams = true);

template <class T>
Work team_atomic(const Dot<T>& p, const Launch& launch) {
  const auto partial_sum = sum_of_products<Views>(p.a, p.b, p.n);
  const AddWithAtomics<T, decltype(partial_sum)> add{partial_sum, View<T>(p.result)};
  return after_zeroing(add.result,
                       parallel_for_work("dot.team-atomic", striding_teams(add, launch), add));
}
STUDY_KOKKOS_VARIANT(Dot, team_atomic,
                     .summary = "a grid-stride loop, then an atomic add for each team",
                     .blocks = linear_blocks(), .twin = "textbook", .teams = true);

template <class T>
Work team_packs(const Dot<T>& p, const Launch& launch) {
  return team_sum("dot.team-packs", SumOfPacks<Views, T, true>(p.a, p.b, p.n), p.result, launch);
}
STUDY_KOKKOS_VARIANT(Dot, team_packs, .summary = "parallel_reduce over teams, 16-byte loads",
                     .blocks = {{256}, {1024}}, .teams = true, .based_on = "team");

template <class T>
Work tuned(const Dot<T>& p, const Launch& launch) {
  return reduce_in_last_team<Add<T>, SummingBounds>(
      "dot.tuned", SumOfPacks<Views, T, true>(p.a, p.b, p.n), p.result, launch);
}
STUDY_KOKKOS_VARIANT(Dot, tuned, .summary = "TeamPolicy, 16-byte loads; the last team finishes",
                     .blocks = linear_blocks(), .twin = "tuned", .teams = true);

template <class T>
Work tuned_atomic(const Dot<T>& p, const Launch& launch) {
  const SumOfPacks<Views, T, true> partial_sum(p.a, p.b, p.n);
  const View<T> result(p.result);
  const auto add = KOKKOS_LAMBDA(const Team& team) {
    T sum = partial_sum(thread_index(team), Index{team.league_size()} * team.team_size());
    sum = reduce_team<Add<T>>(team, scratch<T>(team, team.team_size()), sum);
    if (team.team_rank() == 0) Kokkos::atomic_add(&result(), sum);
  };
  const int size = launch.block.automatic() ? (on_gpu ? 256 : 1) : launch.block.x;
  const auto teams =
      league_of(striding_blocks(partial_sum.items(), size, launch, few_summing_threads));
  const auto policy =
      team_policy({.size = size, .scratch_bytes = scratch_bytes<T>(size)}, teams, add);
  return after_zeroing(result, parallel_for_work("dot.tuned-atomic", policy, add));
}
STUDY_KOKKOS_VARIANT(Dot, tuned_atomic,
                     .summary = "16-byte loads, then an atomic add for each team",
                     .blocks = {{256}, {512}}, .twin = "tuned-atomic", .teams = true);

template <class T>
Work host_scalar(const Dot<T>& p, const Launch& launch) {
  const AddPartialSums<T, SumOfPacks<Views, T, true>> add{{p.a, p.b, p.n}};
  const auto policy = striding_teams(add, launch);
  note_policy(policy);
  return [=, on_host = launch.host_result(p.result)] {
    Kokkos::parallel_reduce("dot.host-scalar", policy, add, *on_host);
  };
}
STUDY_KOKKOS_VARIANT(Dot, host_scalar, .summary = "team-packs, into a scalar on the host",
                     .blocks = {{1024}}, .twin = "host-scalar", .teams = true);

}  // namespace
}  // namespace study
