#include "common/workloads/dot.hpp"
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
                     .as_written = true);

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
Work tuned(const Dot<T>& p, const Launch& launch) {
  return team_sum("dot.tuned", SumOfPacks<Views, T, true>(p.a, p.b, p.n), p.result, launch);
}
STUDY_KOKKOS_VARIANT(Dot, tuned, .summary = "TeamPolicy, 16-byte loads", .blocks = linear_blocks(),
                     .twin = "tuned", .teams = true);

template <class T>
Work host_scalar(const Dot<T>& p, const Launch& launch) {
  const AddPartialSums<T, SumOfPacks<Views, T, true>> add{{p.a, p.b, p.n}};
  const auto policy = striding_teams(add, launch);
  note_policy(policy);
  return [=, on_host = launch.host_result(p.result)] {
    Kokkos::parallel_reduce("dot.host-scalar", policy, add, *on_host);
  };
}
STUDY_KOKKOS_VARIANT(Dot, host_scalar, .summary = "tuned, into a scalar on the host",
                     .blocks = {{1024}}, .twin = "host-scalar", .teams = true);

}  // namespace
}  // namespace study
