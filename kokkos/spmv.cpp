#include "common/workloads/spmv.hpp"
#include "common/algorithms/spmv_tile.hpp"
#include "common/algorithms/staged_rows.hpp"
#include "kokkos/support/teams.hpp"

namespace study {
namespace {

template <class T, unsigned traits = 0, unsigned x_traits = traits>
struct SpmvViews {
  ViewWith<const int*, traits> offsets, indices;
  ViewWith<const T*, traits> values;
  ViewWith<const T*, x_traits> x;
  ViewWith<T*, traits> y;

  explicit SpmvViews(const SpMV<T>& p)
      : offsets(p.a.offsets, p.a.rows + 1),
        indices(p.a.indices, p.a.entries),
        values(p.a.values, p.a.entries),
        x(p.x, p.a.columns),
        y(p.y, p.a.rows) {}
};

template <class T, class Integer = int, class Arrays = SpmvViews<T>>
struct MultiplyRows {
  Arrays v;

  explicit MultiplyRows(const SpMV<T>& p) : v(p) {}

  KOKKOS_FUNCTION void operator()(Integer row) const {
    T sum = 0;
    for (Integer i = v.offsets(row); i < v.offsets(row + 1); ++i)
      sum += v.values(i) * v.x(v.indices(i));
    v.y(row) = sum;
  }
};

using Range = Kokkos::RangePolicy<Space>;

template <class T>
Work range(const SpMV<T>& p, const Launch& /*launch*/) {
  return parallel_for_work("spmv.range", Range(space(), 0, p.a.rows), MultiplyRows<T>(p));
}
STUDY_KOKKOS_VARIANT(SpMV, range, .summary = "RangePolicy, a row a thread", .twin = "textbook",
                     .as_written = true);

template <class T>
Work range_i64(const SpMV<T>& p, const Launch& /*launch*/) {
  const Kokkos::RangePolicy<Space, WideIndex> policy(space(), 0, p.a.rows);
  return parallel_for_work("spmv.range-i64", policy, MultiplyRows<T, Index>(p));
}
STUDY_KOKKOS_VARIANT(SpMV, range_i64, .summary = "the same, counting rows and entries in 64 bits",
                     .twin = "textbook", .based_on = "range");

template <unsigned traits, unsigned x_traits, class T>
Work range_with(const SpMV<T>& p, const Launch& /*launch*/) {
  return parallel_for_work("spmv.range-with", Range(space(), 0, p.a.rows),
                           MultiplyRows<T, int, SpmvViews<T, traits, x_traits>>(p));
}
STUDY_KOKKOS_VARIANT(SpMV, (range_with<0, Kokkos::RandomAccess>), .name = "range-random-access",
                     .summary = "the same, with MemoryTraits<RandomAccess> on x",
                     .based_on = "range");
STUDY_KOKKOS_VARIANT(SpMV, (range_with<Kokkos::Restrict, Kokkos::Restrict>),
                     .name = "range-restrict",
                     .summary = "the same, with MemoryTraits<Restrict> on every View",
                     .based_on = "range");

// Fewer threads on a multiprocessor evict fewer of each other's rows from its cache.
template <class T>
Work range_occupancy(const SpMV<T>& p, const Launch& /*launch*/) {
  const auto policy = Kokkos::Experimental::prefer(Range(space(), 0, p.a.rows),
                                                   Kokkos::Experimental::DesiredOccupancy(50));
  return parallel_for_work("spmv.range-occupancy", policy, MultiplyRows<T>(p));
}
STUDY_KOKKOS_VARIANT(SpMV, range_occupancy, .summary = "the same, with a DesiredOccupancy of 50%",
                     .based_on = "range");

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

// Twice as many as in native's tuned kernel, since a larger tile spreads the cost of starting a
// team.
constexpr int entries_per_load = 4;
constexpr int spmv_teams_per_multiprocessor =
    resident_blocks(6, spmv_threads, sizeof(SpmvTile<double, entries_per_load>));

// Native's tuned kernel marks the matrix's cache lines as first to be evicted. Kokkos has no way
// to.
struct PlainLoad {
  template <class Group>
  KOKKOS_FUNCTION Group operator()(const Group& from) const {
    return from;
  }
};

template <class T>
Work tuned(const SpMV<T>& p, const Launch& launch) {
  using Threads = FixedTeam<spmv_threads>;
  const SpmvTiling<Views, T, entries_per_load> tiling(p, launch);
  Kokkos::parallel_for(
      "spmv.tuned.analyse", Range(space(), 0, tiling.count + 1),
      KOKKOS_LAMBDA(int tile) { tiling.find_first_row(tile); });
  const Work multiply_tiles = bounded_team_for<spmv_threads, spmv_teams_per_multiprocessor>(
      "spmv.tuned", tiling.count, scratch_bytes<SpmvTile<T, entries_per_load>>(),
      KOKKOS_LAMBDA(const Team& team) {
        SpmvTile<T, entries_per_load>& tile = *scratch<SpmvTile<T, entries_per_load>>(team);
        Threads::each(team, [&](int thread, int) {
          tile.multiply(tiling, team.league_rank(), thread, PlainLoad{});
        });
        team.team_barrier();
        Threads::each(team,
                      [&](int thread, int) { tile.sum_rows(tiling, team.league_rank(), thread); });
      });
  const Work add_carries = parallel_for_work(
      "spmv.tuned.carries", Range(space(), 0, tiling.count), KOKKOS_LAMBDA(int tile) {
        if (tile > 0)
          Kokkos::atomic_add(&tiling.y(tiling.first_rows(tile) - 1), tiling.carries(tile));
      });
  return [=] {
    multiply_tiles();
    add_carries();
  };
}
STUDY_KOKKOS_VARIANT(SpMV, tuned, .summary = "equal numbers of entries a team");

// CUDA copies these asynchronously. In Kokkos they pass through registers, many loads at a time.
template <class Item>
KOKKOS_FUNCTION void copy_to_scratch(const Team& team, Item* to,
                                     const PackedView<const Item*>& from, int first, int count) {
  constexpr int lanes = Pack<Item>::size;
  constexpr int in_flight = 2 * sizeof(Item);
  const int packs = count / lanes;
  const int threads = team.team_size();
  for (int pack = team.team_rank(); pack < packs; pack += in_flight * threads) {
    Pack<Item> loaded[in_flight]{};
    STUDY_UNROLL
    for (int i = 0; i < in_flight; ++i) {
      if (pack + i * threads < packs) loaded[i] = from.packs(first / lanes + pack + i * threads);
    }
    STUDY_UNROLL
    for (int i = 0; i < in_flight; ++i) {
      if (pack + i * threads < packs) as_packs(to)[pack + i * threads] = loaded[i];
    }
  }
  for (int i = packs * lanes + team.team_rank(); i < count; i += threads) to[i] = from(first + i);
}

template <class T>
Work staged(const SpMV<T>& p, const Launch& launch) {
  using Bounds = Kokkos::LaunchBounds<largest_staged_block, staged_blocks_per_multiprocessor<T>>;
  const int size = launch.block.automatic() ? (on_gpu ? 64 : 1) : launch.block.x;
  const StagedRows<Views, T> rows(p, size);
  const auto multiply = KOKKOS_LAMBDA(const Team& team) {
    T* values = scratch<T>(team, rows.capacity);
    int* indices = scratch<int>(team, rows.capacity);
    const auto stage = [&](int first, int count) {
      copy_to_scratch(team, indices, rows.indices, first, count);
      copy_to_scratch(team, values, rows.values, first, count);
      team.team_barrier();
    };
    rows.multiply(team.league_rank(), team.team_size(), team.team_rank(), values, indices, stage,
                  [&] { team.team_barrier(); });
  };
  const TeamShape shape{
      .size = size,
      .scratch_bytes = scratch_bytes<T>(rows.capacity) + scratch_bytes<int>(rows.capacity)};
  return parallel_for_work("spmv.staged",
                           team_policy<Kokkos::ParallelForTag, Bounds>(
                               shape, league_of(ceil_div(p.a.rows, size)), multiply),
                           multiply);
}
STUDY_KOKKOS_VARIANT(SpMV, staged, .summary = "a row a thread, copied to team scratch first",
                     .blocks = staged_row_blocks(), .teams = true);

}  // namespace
}  // namespace study
