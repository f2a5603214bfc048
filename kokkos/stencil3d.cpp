#include "common/workloads/stencil3d.hpp"
#include "common/algorithms/heat_column.hpp"
#include "common/architecture.hpp"
#include "kokkos/support/teams.hpp"

namespace study {
namespace {

template <class T, unsigned traits = 0>
struct StepCells {
  Stencil3D<T> p;
  ViewWith<const T***, traits> in{p.in, static_cast<std::size_t>(p.pitch),
                                  static_cast<std::size_t>(p.height),
                                  static_cast<std::size_t>(p.depth)};
  ViewWith<T***, traits> out{p.out, in.layout()};

  KOKKOS_FUNCTION void operator()(Index x, Index y, Index z) const {
    out(x, y, z) = p.on_face(x, y, z)
                       ? in(x, y, z)
                       : heat(in(x, y, z), in(x - 1, y, z), in(x + 1, y, z), in(x, y - 1, z),
                              in(x, y + 1, z), in(x, y, z - 1), in(x, y, z + 1));
  }
};

template <class T>
Work mdrange(const Stencil3D<T>& p, const Launch& launch) {
  return mdrange_for<3>("stencil3d.mdrange", {p.width, p.height, p.depth}, launch.block,
                        StepCells<T>{p});
}
STUDY_KOKKOS_VARIANT(Stencil3D, mdrange, .summary = "MDRangePolicy with its default tile",
                     .twin = "textbook", .as_written = true);
STUDY_KOKKOS_VARIANT(Stencil3D, mdrange, .name = "mdrange-tiled",
                     .summary = "MDRangePolicy with a chosen tile", .blocks = stencil3d_blocks(),
                     .twin = "textbook", .based_on = "mdrange");

constexpr int filling_tiles = resident_blocks(8, 256);
using FullOccupancy = Kokkos::LaunchBounds<256, filling_tiles>;

template <class Trait, class T>
Work mdrange_with(const Stencil3D<T>& p, const Launch& launch) {
  require_default_index(p.plane * p.depth);
  const auto policy = tile_policy<TilePolicy<3, Trait>>({p.width, p.height, p.depth}, launch.block);
  return parallel_for_work("stencil3d.mdrange-with", policy, StepCells<T>{p});
}
STUDY_KOKKOS_VARIANT(Stencil3D, mdrange_with<WideIndex>, .name = "mdrange-i64",
                     .summary = "a chosen tile, with IndexType<int64_t>", .blocks = {{64, 2, 2}},
                     .twin = "textbook", .based_on = "mdrange-tiled");
STUDY_KOKKOS_VARIANT(Stencil3D, mdrange_with<FullOccupancy>, .name = "mdrange-bounds",
                     .summary = "a chosen tile, with LaunchBounds that fill a multiprocessor",
                     .blocks = {{64, 2, 2}}, .twin = "textbook", .based_on = "mdrange-tiled");

template <class T>
Work mdrange_restrict(const Stencil3D<T>& p, const Launch& launch) {
  require_default_index(p.plane * p.depth);
  const auto policy = tile_policy<TilePolicy<3>>({p.width, p.height, p.depth}, launch.block);
  return parallel_for_work("stencil3d.mdrange-restrict", policy, StepCells<T, Kokkos::Restrict>{p});
}
STUDY_KOKKOS_VARIANT(Stencil3D, mdrange_restrict,
                     .summary = "a chosen tile, with MemoryTraits<Restrict> on both Views",
                     .blocks = {{64, 2, 2}}, .based_on = "mdrange-tiled");

// As a port from C has it: LayoutRight, indexed (z, y, x), with Iterate::Right to match.
template <class T>
Work mdrange_right(const Stencil3D<T>& p, const Launch& /*launch*/) {
  using Policy =
      Kokkos::MDRangePolicy<Space, Kokkos::Rank<3, Kokkos::Iterate::Right, Kokkos::Iterate::Right>>;
  require_default_index(p.plane * p.depth);
  const View<const T***, Kokkos::LayoutRight> in(p.in, p.depth, p.height, p.pitch);
  const View<T***, Kokkos::LayoutRight> out(p.out, in.layout());
  return parallel_for_work(
      "stencil3d.mdrange-right", tile_policy<Policy>({p.depth, p.height, p.width}, {}),
      KOKKOS_LAMBDA(Index z, Index y, Index x) {
        out(z, y, x) = p.on_face(x, y, z)
                           ? in(z, y, x)
                           : heat(in(z, y, x), in(z, y, x - 1), in(z, y, x + 1), in(z, y - 1, x),
                                  in(z, y + 1, x), in(z - 1, y, x), in(z + 1, y, x));
      });
}
STUDY_KOKKOS_VARIANT(Stencil3D, mdrange_right,
                     .summary = "LayoutRight and Iterate::Right, default tile", .twin = "textbook",
                     .based_on = "mdrange");

template <class T>
Work team(const Stencil3D<T>& p, const Launch& launch) {
  const StepCells<T> step{p};
  const unsigned height = checked_int(p.height);
  return along_rows(
      "stencil3d.team", p.width, p.height * p.depth, launch.block,
      KOKKOS_LAMBDA(Index x, unsigned row) { step(x, row % height, row / height); });
}
STUDY_KOKKOS_VARIANT(Stencil3D, team, .summary = "TeamPolicy, a cell a thread",
                     .blocks = {{128}, {256}, {512}}, .twin = "textbook", .teams = true);

template <int planes, class Offset, class T>
Work step_columns(const Stencil3D<T>& p, const Launch& launch) {
  using Bounds = Kokkos::LaunchBounds<largest_column_block, column_blocks_per_multiprocessor>;
  const auto extents = column_extents(p, planes, launch.block);
  require_default_index(extents[0] * extents[1] * extents[2]);
  const HeatArrays<Views, T, Offset> views(p);
  return parallel_for_work(
      "stencil3d.tuned", tile_policy<TilePolicy<3, Bounds>>(extents, launch.block),
      KOKKOS_LAMBDA(int pack, int band, int layer) {
        step_column<planes>(views, pack, band, layer);
      });
}

// With Kokkos 5.0, offsets of 64 bits make this kernel spill.
template <int planes, class T>
Work tuned(const Stencil3D<T>& p, const Launch& launch) {
  return fits_int(p.pitch * p.height * p.depth) ? step_columns<planes, int>(p, launch)
                                                : step_columns<planes, Index>(p, launch);
}
STUDY_KOKKOS_VARIANT(
    Stencil3D, tuned<deep_column>,
    .summary = "MDRangePolicy, 16 bytes in each of two rows of three planes a thread",
    .blocks = heat_column_blocks(), .twin = "tuned");
STUDY_KOKKOS_VARIANT(
    Stencil3D, tuned<shallow_column>, .name = "tuned-shallow",
    .summary = "MDRangePolicy, 16 bytes in each of two rows of two planes a thread",
    .blocks = heat_column_blocks(), .twin = "tuned-shallow");

// Up to 5.0, a 3-D MDRangePolicy takes more instructions than finding a team's place by division.
template <class T>
struct StepColumnsInTeams {
  static constexpr unsigned width = on_gpu ? 32 : 1;  // of a team, in packs

  HeatArrays<Views, T, int> views;
  unsigned packs, bands;
  unsigned across, down;  // teams

  KOKKOS_FUNCTION void operator()(const Team& team) const {
    const unsigned rank = team.league_rank();
    const unsigned pack = rank % across * width + team.team_rank() % width;
    const unsigned band =
        rank / across % down * (team.team_size() / width) + team.team_rank() / width;
    if (pack < packs && band < bands)
      step_column<deep_column>(views, pack, band, rank / across / down);
  }
};

template <class T>
Work tuned_team(const Stencil3D<T>& p, const Launch& launch) {
  using Kernel = StepColumnsInTeams<T>;
  using Bounds = Kokkos::LaunchBounds<largest_column_block, column_blocks_per_multiprocessor>;
  const int size = launch.block.automatic() ? Kernel::width : launch.block.x;
  if (size % Kernel::width != 0) throw Unsupported("its team must be whole warps");
  require_default_index(p.plane * p.depth);
  const auto [packs, bands, layers] = column_extents(p, deep_column, launch.block);
  const Kernel kernel{HeatArrays<Views, T, int>(p), static_cast<unsigned>(packs),
                      static_cast<unsigned>(bands),
                      static_cast<unsigned>(ceil_div(packs, Kernel::width)),
                      static_cast<unsigned>(ceil_div(bands, size / Kernel::width))};
  const auto league = league_of(layers * kernel.across * kernel.down);
  return parallel_for_work("stencil3d.tuned-team",
                           team_policy<Kokkos::ParallelForTag, Bounds>({size}, league, kernel),
                           kernel);
}
STUDY_KOKKOS_VARIANT(Stencil3D, tuned_team, .summary = "tuned, under a TeamPolicy",
                     .blocks = {{128}, {256}}, .teams = true, .based_on = "tuned");

}  // namespace
}  // namespace study
