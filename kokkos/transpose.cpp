#include "common/workloads/transpose.hpp"
#include "common/algorithms/transpose_tiles.hpp"
#include "kokkos/support/teams.hpp"

namespace study {
namespace {

template <class T>
Work mdrange(const Transpose<T>& p, const Launch& launch) {
  const View<const T**> in(p.in, p.width, p.height);
  const View<T**> out(p.out, p.height, p.width);
  return mdrange_for<2>(
      "transpose.mdrange", {p.width, p.height}, launch.block,
      KOKKOS_LAMBDA(Index x, Index y) { out(y, x) = in(x, y); });
}
STUDY_KOKKOS_VARIANT(Transpose, mdrange, .summary = "MDRangePolicy with its default tile",
                     .twin = "textbook", .as_written = true);
STUDY_KOKKOS_VARIANT(Transpose, mdrange, .name = "mdrange-tiled",
                     .summary = "MDRangePolicy with a chosen tile", .blocks = transpose_blocks(),
                     .twin = "textbook", .based_on = "mdrange");

// Copying a matrix from LayoutLeft to LayoutRight transposes it in memory.
template <class T>
Work deep_copy(const Transpose<T>& p, const Launch& /*launch*/) {
  const View<const T**, Kokkos::LayoutLeft> in(p.in, p.width, p.height);
  const View<T**, Kokkos::LayoutRight> out(p.out, p.width, p.height);
  return [=] { Kokkos::deep_copy(space(), out, in); };
}
STUDY_KOKKOS_VARIANT(Transpose, deep_copy,
                     .summary = "Kokkos::deep_copy from LayoutLeft to LayoutRight",
                     .policy = "Kokkos::deep_copy(space, to, from)");

template <class Tile, class T>
Work through_tiles(const char* label, const Transpose<T>& p) {
  using Threads = FixedTeam<Tile::threads>;
  const typename Tile::Grid grid(p.width, p.height);
  const TransposeArrays<Views, T> views(p);
  return bounded_team_for<Tile::threads, transpose_blocks_per_multiprocessor<Tile>>(
      label, grid.count, scratch_bytes<Tile>(), KOKKOS_LAMBDA(const Team& team) {
        Tile& tile = *scratch<Tile>(team);
        const unsigned rank = team.league_rank();
        Threads::each(team, [&](unsigned thread, int) { tile.load(views, grid, rank, thread); });
        team.team_barrier();
        Threads::each(team, [&](unsigned thread, int) { tile.store(views, grid, rank, thread); });
      });
}

template <class T>
Work tiled(const Transpose<T>& p, const Launch& /*launch*/) {
  return through_tiles<ElementTile<T>>("transpose.tiled", p);
}
STUDY_KOKKOS_VARIANT(Transpose, tiled, .summary = "32x32 tiles in team scratch", .twin = "tiled");

template <class T>
Work tuned(const Transpose<T>& p, const Launch& /*launch*/) {
  return with_best_tile(p, [&]<class Tile>(std::type_identity<Tile>) {
    return through_tiles<Tile>("transpose.tuned", p);
  });
}
STUDY_KOKKOS_VARIANT(
    Transpose, tuned,
    .summary = "tiles of 16-byte packs, or larger tiles or strips where those do not fit",
    .twin = "tuned");

}  // namespace
}  // namespace study
