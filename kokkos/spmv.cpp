#include "common/workloads/spmv.hpp"
#include "common/algorithms/spmv_tile.hpp"
#include "kokkos/support/teams.hpp"

namespace study {
namespace {

template <class T>
struct Views {
  View<const int*> offsets, indices;
  View<const T*> values, x;
  View<T*> y;

  explicit Views(const SpMV<T>& p)
      : offsets(p.a.offsets, p.a.rows + 1),
        indices(p.a.indices, p.a.entries),
        values(p.a.values, p.a.entries),
        x(p.x, p.a.columns),
        y(p.y, p.a.rows) {}
};

template <class T, class Integer = int>
Work range(const SpMV<T>& p, const Launch& /*launch*/) {
  const Views<T> v(p);
  return range_for(
      "spmv.range", p.a.rows, KOKKOS_LAMBDA(Integer row) {
        T sum = 0;
        for (Integer i = v.offsets(row); i < v.offsets(row + 1); ++i)
          sum += v.values(i) * v.x(v.indices(i));
        v.y(row) = sum;
      });
}

template <class T>
Work team(const SpMV<T>& p, const Launch& launch) {
  const Views<T> v(p);
  const int rows = p.a.rows;
  const auto multiply_in_lanes = KOKKOS_LAMBDA(const Team& team) {
    const Index row = thread_index(team);
    if (row >= rows) return;
    T sum = 0;
    Kokkos::parallel_reduce(
        Kokkos::ThreadVectorRange(team, v.offsets(row), v.offsets(row + 1)),
        [&](int i, T& part) { part += v.values(i) * v.x(v.indices(i)); }, sum);
    Kokkos::single(Kokkos::PerThread(team), [&] { v.y(row) = sum; });
  };
  require_lanes(launch.block);
  const TeamShape shape =
      launch.block.automatic() ? TeamShape{0, 8} : TeamShape{launch.block.y, launch.block.x};
  const auto league = [=](int size) { return ceil_div(rows, size); };
  return parallel_for_work("spmv.team", team_policy(shape, league, multiply_in_lanes),
                           multiply_in_lanes);
}

// Twice the native tile, which spreads the cost of starting a team.
constexpr int group = 4;
constexpr int teams_per_multiprocessor =
    resident_blocks(6, spmv_threads, sizeof(SpmvTile<double, group>));

// Kokkos has no way to say that a line should be evicted first.
struct Load {
  template <class Group>
  KOKKOS_FUNCTION Group operator()(const Group* from) const {
    return *from;
  }
};

template <class T>
Work tuned(const SpMV<T>& p, const Launch& launch) {
  using Threads = Lanes<spmv_threads>;
  const SpmvTiling<T, group> tiling(p, launch);
  range_for(
      "spmv.tuned.analyse", tiling.count + 1,
      KOKKOS_LAMBDA(int tile) { tiling.find_first_row(p, tile); })();
  const Work multiply_tiles = bounded_team_for<spmv_threads, teams_per_multiprocessor>(
      "spmv.tuned", tiling.count, scratch_bytes<SpmvTile<T, group>>(),
      KOKKOS_LAMBDA(const Team& team) {
        SpmvTile<T, group>& tile = *scratch<SpmvTile<T, group>>(team);
        Threads::each(team,
                      [&](int lane, int) { tile.multiply(p, team.league_rank(), lane, Load{}); });
        team.team_barrier();
        Threads::each(team,
                      [&](int lane, int) { tile.sum_rows(p, tiling, team.league_rank(), lane); });
      });
  const Work add_carries = range_for(
      "spmv.tuned.carries", tiling.count, KOKKOS_LAMBDA(int tile) {
        if (tile > 0) Kokkos::atomic_add(p.y + tiling.first_rows[tile] - 1, tiling.carries[tile]);
      });
  return [=] {
    multiply_tiles();
    add_carries();
  };
}

const Variants<SpMV> variants{
    Impl::kokkos,
    {{{.name = "range",
       .summary = "RangePolicy, a row a thread",
       .policy = line::range(),
       .twin = "textbook",
       .as_written = true},
      range<float>,
      range<double>},
     {{.name = "range-i64",
       .summary = "the same, counting in 64 bits",
       .policy = line::range(line::wide_index),
       .twin = "textbook"},
      range<float, Index>,
      range<double, Index>},
     {{.name = "team",
       .summary = "TeamPolicy, a row for each vector of lanes",
       .blocks = spmv_blocks(),
       .twin = "vector",
       .teams = true},
      team<float>,
      team<double>},
     {{.name = "tuned",
       .summary = "equal numbers of entries a team",
       .policy = line::scratch_teams(line::launch_bounds(spmv_threads, teams_per_multiprocessor)),
       .twin = "tuned"},
      tuned<float>,
      tuned<double>}}};

}  // namespace
}  // namespace study
