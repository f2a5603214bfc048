#include "common/workloads/spmv.hpp"
#include "common/algorithms/spmv_tile.hpp"
#include "kokkos/support/teams.hpp"

namespace study {
namespace {

template <class T>
struct SpmvViews {
  View<const int*> offsets, indices;
  View<const T*> values, x;
  View<T*> y;

  explicit SpmvViews(const SpMV<T>& p)
      : offsets(p.a.offsets, p.a.rows + 1),
        indices(p.a.indices, p.a.entries),
        values(p.a.values, p.a.entries),
        x(p.x, p.a.columns),
        y(p.y, p.a.rows) {}
};

template <class Integer, class T>
Work range(const SpMV<T>& p, const Launch& /*launch*/) {
  const SpmvViews<T> v(p);
  return range_for(
      "spmv.range", p.a.rows, KOKKOS_LAMBDA(Integer row) {
        T sum = 0;
        for (Integer i = v.offsets(row); i < v.offsets(row + 1); ++i)
          sum += v.values(i) * v.x(v.indices(i));
        v.y(row) = sum;
      });
}
STUDY_KOKKOS_VARIANT(SpMV, range<int>, .summary = "RangePolicy, a row a thread",
                     .policy = line::range(), .twin = "textbook", .as_written = true);
STUDY_KOKKOS_VARIANT(SpMV, range<Index>, .name = "range-i64",
                     .summary = "the same, counting in 64 bits",
                     .policy = line::range(line::wide_index), .twin = "textbook");

template <class T>
Work team(const SpMV<T>& p, const Launch& launch) {
  const SpmvViews<T> v(p);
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
STUDY_KOKKOS_VARIANT(SpMV, team, .summary = "TeamPolicy, a row for each vector of lanes",
                     .blocks = spmv_blocks(), .twin = "vector", .teams = true);

// Twice as many as in the native twin, since a larger tile spreads the cost of starting a team.
constexpr int entries_per_load = 4;
constexpr int spmv_teams_per_multiprocessor =
    resident_blocks(6, spmv_threads, sizeof(SpmvTile<double, entries_per_load>));

// The native twin marks the matrix's cache lines as first to be evicted. Kokkos has no way to.
struct PlainLoad {
  template <class Group>
  KOKKOS_FUNCTION Group operator()(const Group* from) const {
    return *from;
  }
};

template <class T>
Work tuned(const SpMV<T>& p, const Launch& launch) {
  using Threads = FixedTeam<spmv_threads>;
  const SpmvTiling<T, entries_per_load> tiling(p, launch);
  range_for(
      "spmv.tuned.analyse", tiling.count + 1,
      KOKKOS_LAMBDA(int tile) { tiling.find_first_row(p, tile); })();
  const Work multiply_tiles = bounded_team_for<spmv_threads, spmv_teams_per_multiprocessor>(
      "spmv.tuned", tiling.count, scratch_bytes<SpmvTile<T, entries_per_load>>(),
      KOKKOS_LAMBDA(const Team& team) {
        SpmvTile<T, entries_per_load>& tile = *scratch<SpmvTile<T, entries_per_load>>(team);
        Threads::each(team, [&](int thread, int) {
          tile.multiply(p, team.league_rank(), thread, PlainLoad{});
        });
        team.team_barrier();
        Threads::each(
            team, [&](int thread, int) { tile.sum_rows(p, tiling, team.league_rank(), thread); });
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
STUDY_KOKKOS_VARIANT(
    SpMV, tuned, .summary = "equal numbers of entries a team",
    .policy = line::scratch_teams(line::launch_bounds(spmv_threads, spmv_teams_per_multiprocessor)),
    .twin = "tuned");

}  // namespace
}  // namespace study
