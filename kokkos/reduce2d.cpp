#include "common/workloads/reduce2d.hpp"
#include "kokkos/support/last_team.hpp"
#include "kokkos/support/sums.hpp"

namespace study {
namespace {

template <class T>
Work mdrange(const Reduce2D<T>& p, const Launch& launch) {
  const View<const T**> cells(p.cells, p.width, p.height);
  const auto add = KOKKOS_LAMBDA(Index x, Index y, T & sum) { sum += cells(x, y); };
  require_tile_within(launch.block, reported_tile_limit(), "Kokkos's limit for a reduction");
  return with_tile_policy<2>({p.width, p.height}, launch.block, [&](const auto& policy) {
    return parallel_reduce_work("reduce2d.mdrange", policy, add, p.result);
  });
}
STUDY_KOKKOS_VARIANT(Reduce2D, mdrange, .summary = "MDRangePolicy with its default tile",
                     .as_written = true, .partner = "cub");
STUDY_KOKKOS_VARIANT(Reduce2D, mdrange, .name = "mdrange-tiled",
                     .summary = "MDRangePolicy with a chosen tile",
                     .blocks = {{256}, {512}, {32, 8}}, .based_on = "mdrange");

template <class T>
Work range(const Reduce2D<T>& p, const Launch& /*launch*/) {
  const View<const T*> cells(p.cells, p.count());
  const auto add = KOKKOS_LAMBDA(Index i, T & sum) { sum += cells(i); };
  return with_range_policy(p.count(), [&](const auto& policy) {
    return parallel_reduce_work("reduce2d.range", policy, add, p.result);
  });
}
STUDY_KOKKOS_VARIANT(Reduce2D, range, .summary = "RangePolicy over one flat View",
                     .based_on = "mdrange");

template <class T>
Work team(const Reduce2D<T>& p, const Launch& launch) {
  const View<const T**> cells(p.cells, p.width, p.height);
  const Index width = p.width;
  const auto add_row = KOKKOS_LAMBDA(const Team& team, T& sum) {
    Kokkos::parallel_for(Kokkos::TeamThreadRange(team, width),
                         [&](Index x) { sum += cells(x, team.league_rank()); });
  };
  return parallel_reduce_work("reduce2d.team",
                              reducing_teams(launch.block, league_of(p.height), add_row), add_row,
                              p.result);
}
STUDY_KOKKOS_VARIANT(Reduce2D, team, .summary = "parallel_reduce over teams, a team a row",
                     .blocks = linear_blocks(), .teams = true);

template <class T>
Work team_atomic(const Reduce2D<T>& p, const Launch& launch) {
  const View<const T**> cells(p.cells, p.width, p.height);
  const View<T> result(p.result);
  const Index width = p.width;
  const auto add_row = KOKKOS_LAMBDA(const Team& team) {
    T sum = 0;
    Kokkos::parallel_reduce(
        Kokkos::TeamThreadRange(team, width),
        [&](Index x, T& part) { part += cells(x, team.league_rank()); }, sum);
    Kokkos::single(Kokkos::PerTeam(team), [&] { Kokkos::atomic_add(&result(), sum); });
  };
  require_power_of_two(launch.block.x);
  const auto policy = team_policy({launch.block.x}, league_of(p.height), add_row);
  return after_zeroing(result, parallel_for_work("reduce2d.team-atomic", policy, add_row));
}
STUDY_KOKKOS_VARIANT(Reduce2D, team_atomic, .summary = "a team a row, then an atomic add",
                     .blocks = linear_blocks(), .twin = "textbook", .teams = true);

template <class T>
Work tuned(const Reduce2D<T>& p, const Launch& launch) {
  return reduce_in_last_team<Add<T>, SummingBounds>(
      "reduce2d.tuned", SumOfPacks<Views, T, false>(p.cells, nullptr, p.count()), p.result, launch);
}
STUDY_KOKKOS_VARIANT(Reduce2D, tuned, .summary = "TeamPolicy on one flat array, 16-byte loads",
                     .blocks = linear_blocks(), .twin = "tuned", .teams = true);

}  // namespace
}  // namespace study
