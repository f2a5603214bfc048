#include "common/workloads/reduce2d.hpp"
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
                     .policy = line::mdrange(2), .twin = "textbook", .as_written = true);
STUDY_KOKKOS_VARIANT(Reduce2D, mdrange, .name = "mdrange-tiled",
                     .summary = "MDRangePolicy with a chosen tile", .policy = line::tiled(2),
                     .blocks = {{256}, {512}, {32, 8}});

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
STUDY_KOKKOS_VARIANT(Reduce2D, team, .summary = "TeamPolicy, a team a row",
                     .policy = summing_line(), .blocks = linear_blocks(), .twin = "textbook",
                     .teams = true);

template <class T>
Work tuned(const Reduce2D<T>& p, const Launch& launch) {
  return team_sum("reduce2d.tuned", SumOfPacks<T, false>{p.cells, nullptr, p.count()}, p.result,
                  launch);
}
STUDY_KOKKOS_VARIANT(Reduce2D, tuned, .summary = "TeamPolicy on one flat array, 16-byte loads",
                     .policy = summing_line(), .blocks = linear_blocks(), .twin = "tuned",
                     .teams = true);

}  // namespace
}  // namespace study
