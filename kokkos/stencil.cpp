// 3-point smoothing along rows in Kokkos: smooth(left, centre, right) is 0.25 left + 0.5 centre +
// 0.25 right, and the end columns are copied. The problem p holds the grids `in` and `out`, in
// device memory, each of width x height cells with `pitch` from row to row. Index is a 64-bit
// integer.
#include "common/workloads/stencil.hpp"
#include "common/pack.hpp"
#include "kokkos/support/graph.hpp"
#include "kokkos/support/policies.hpp"
#include "kokkos/support/teams.hpp"

namespace study {
namespace {

// View is an unmanaged Kokkos::View in LayoutLeft, and Space the execution space: Kokkos::Cuda on a
// GPU.
template <class T>
struct SmoothCells {
  View<const T**> in;
  View<T**> out;
  Index width;

  explicit SmoothCells(const Stencil<T>& p)
      : in(p.in, p.pitch, p.height), out(p.out, p.pitch, p.height), width(p.width) {}

  KOKKOS_FUNCTION void operator()(Index x, Index y) const {
    out(x, y) = x == 0 || x == width - 1 ? in(x, y) : smooth(in(x - 1, y), in(x, y), in(x + 1, y));
  }
};

// A variant returns the lambda that is timed. with_control adds a row in which a plain CUDA kernel
// runs the same functor.
template <class T>
Work mdrange(const Stencil<T>& p, const Launch& /*launch*/) {
  // Left is the default order on a GPU. Naming it keeps x the fastest index on a CPU too.
  using Rank = Kokkos::Rank<2, Kokkos::Iterate::Left, Kokkos::Iterate::Left>;
  const SmoothCells<T> cells(p);
  if (fits_default_index(p.width * p.height)) {  // Kokkos's default index has 32 bits on a GPU
    const Kokkos::MDRangePolicy<Space, Rank> policy({0, 0}, {p.width, p.height});
    return with_control(policy, cells,
                        [=] { Kokkos::parallel_for("stencil.mdrange", policy, cells); });
  }
  const Kokkos::MDRangePolicy<Space, Rank, Kokkos::IndexType<Index>, Kokkos::LaunchBounds<1024>>
      policy({0, 0}, {p.width, p.height});
  return with_control(policy, cells,
                      [=] { Kokkos::parallel_for("stencil.mdrange", policy, cells); });
}
STUDY_KOKKOS_VARIANT(Stencil, mdrange, .summary = "MDRangePolicy with its default tile",
                     .twin = "textbook", .as_written = true);

// The same policy with launch.block as its tile. Kokkos aborts on a tile above its limit, so
// mdrange_for checks that first, and skips the row.
template <class T>
Work mdrange_tiled(const Stencil<T>& p, const Launch& launch) {
  return mdrange_for<2>("stencil.mdrange", {p.width, p.height}, launch.block, SmoothCells<T>(p));
}
STUDY_KOKKOS_VARIANT(Stencil, mdrange_tiled, .summary = "MDRangePolicy with a chosen tile",
                     .blocks = stencil_blocks(), .twin = "textbook", .based_on = "mdrange");

template <class T>
Work team(const Stencil<T>& p, const Launch& launch) {
  return along_rows("stencil.team", p.width, p.height, launch.block, SmoothCells<T>(p));
}
STUDY_KOKKOS_VARIANT(Stencil, team, .summary = "TeamPolicy, a cell a thread",
                     .blocks = linear_blocks(), .twin = "textbook", .teams = true);

// Sixteen bytes a thread fill the memory bus. The two neighbours outside the pack come from cache.
template <class T>
struct SmoothPacks {
  SmoothCells<T> cells;
  View<const Pack<T>**> in;
  View<Pack<T>**> out;

  explicit SmoothPacks(const Stencil<T>& p)
      : cells(p),
        in(as_packs(p.in), packs_in<T>(p.pitch), p.height),
        out(as_packs(p.out), in.layout()) {}

  KOKKOS_FUNCTION void operator()(Index pack, Index y) const {
    constexpr int lanes = Pack<T>::size;
    const Index x = pack * lanes;
    // A row's last pack is read with its padding, since a branch here would make a warp wait twice.
    const Pack<T> centre = in(pack, y);
    const T before = x == 0 ? T{} : cells.in(x - 1, y);
    const T after = x + lanes < cells.width ? cells.in(x + lanes, y) : T{};
    const Pack<T> result = smooth_pack(before, centre, after, x, cells.width);
    if (x + lanes <= cells.width) {
      out(pack, y) = result;
    } else {
      for (int i = 0; i < lanes - 1; ++i) {
        if (x + i < cells.width) cells.out(x + i, y) = result[i];
      }
    }
  }
};

template <class T>
struct SmoothShortRows {
  SmoothPacks<T> smooth;
  unsigned packs;

  KOKKOS_FUNCTION void operator()(unsigned i) const { smooth(i % packs, i / packs); }
};

template <class T>
Work tuned(const Stencil<T>& p, const Launch& launch) {
  if (const Index packs = packs_in<T>(p.width); p.has_short_rows()) {
    return team_for_each("stencil.tuned", packs * p.height, launch.block,
                         SmoothShortRows<T>{SmoothPacks<T>(p), static_cast<unsigned>(packs)});
  }
  return along_rows("stencil.tuned", packs_in<T>(p.width), p.height, launch.block,
                    SmoothPacks<T>(p));
}
STUDY_KOKKOS_VARIANT(Stencil, tuned, .summary = "TeamPolicy, 16 bytes a thread",
                     .blocks = linear_blocks(), .twin = "tuned", .teams = true);

// Bad on purpose: in LayoutRight the last index is the contiguous one, but threads vary the first.
template <class T>
Work strided(const Stencil<T>& p, const Launch& launch) {
  const View<const T**, Kokkos::LayoutRight> in(p.in, p.height, p.pitch);
  const View<T**, Kokkos::LayoutRight> out(p.out, p.height, p.pitch);
  const Index width = p.width;
  return mdrange_for<2>(
      "stencil.strided", {p.height, p.width}, launch.block, KOKKOS_LAMBDA(Index y, Index x) {
        out(y, x) =
            x == 0 || x == width - 1 ? in(y, x) : smooth(in(y, x - 1), in(y, x), in(y, x + 1));
      });
}
STUDY_KOKKOS_VARIANT(Stencil, strided, .summary = "a LayoutRight View under the same policy",
                     .blocks = {{32, 8}}, .twin = "strided", .on_request = true);

// Bad on purpose: a serial loop nest moved into a kernel, so every thread does all of the work.
template <class T>
Work redundant(const Stencil<T>& p, const Launch& launch) {
  p.require_brief_walk();
  const SmoothCells<T> cells(p);
  const Index height = p.height;
  return mdrange_for<2>(
      "stencil.redundant", {p.width, p.height}, launch.block, KOKKOS_LAMBDA(Index, Index) {
        for (Index y = 0; y < height; ++y) {
          for (Index x = 0; x < cells.width; ++x) cells(x, y);
        }
      });
}
STUDY_KOKKOS_VARIANT(Stencil, redundant, .summary = "every thread walks the whole grid",
                     .blocks = {{8, 8}}, .twin = "redundant", .on_request = true);

template <class T>
Work graph(const Stencil<T>& p, const Launch& launch) {
  require_small_graph(p.steps);
  const SmoothCells<T> even(p);
  const SmoothCells<T> odd(p.next_step());
  const auto chain_steps = [&](const auto& policy) {
    return as_graph([&](GraphNode node) {
      for (int step = 0; step < p.steps; ++step) {
        node = node.then_parallel_for("stencil.graph", policy, step % 2 == 0 ? even : odd);
      }
    });
  };
  // A node's policy must be on the default instance. The whole graph is submitted to space().
  return with_tile_policy<2>({p.width, p.height}, launch.block, chain_steps, Space());
}
STUDY_KOKKOS_VARIANT(Stencil, graph, .summary = "the MDRangePolicy steps as a Kokkos::Graph",
                     .policy = graph_line, .blocks = {{256}, {8, 8}}, .twin = "graph",
                     .all_steps = true, .on_request = true);

// Rows never mix, so a team can take one through all of its steps in scratch memory.
template <class T>
Work fused(const Stencil<T>& p, const Launch& /*launch*/) {
  const View<const T**> in(p.in, p.pitch, p.height);
  const View<T**> result(p.result(), p.pitch, p.height);
  const int width = static_cast<int>(p.width);
  const int steps = p.steps;
  const auto all_steps = KOKKOS_LAMBDA(const Team& team) {
    T* row = scratch<T>(team, 2 * width);
    T* next = row + width;
    const Index y = team.league_rank();
    const auto columns = Kokkos::TeamThreadRange(team, width);
    Kokkos::parallel_for(columns, [&](int x) { row[x] = in(x, y); });
    team.team_barrier();
    for (int step = 0; step < steps; ++step) {
      Kokkos::parallel_for(columns, [&](int x) { next[x] = smooth_cell(row, x, width); });
      team.team_barrier();
      Kokkos::kokkos_swap(row, next);
    }
    Kokkos::parallel_for(columns, [&](int x) { result(x, y) = row[x]; });
  };
  const TeamShape shape{
      .size = on_gpu ? static_cast<int>(std::min<Index>(round_up(p.width, 32), 256)) : 1,
      .scratch_bytes = scratch_bytes<T>(2 * p.width)};
  return parallel_for_work("stencil.fused", team_policy(shape, league_of(p.height), all_steps),
                           all_steps);
}
STUDY_KOKKOS_VARIANT(Stencil, fused, .summary = "all steps in one kernel, a team a row",
                     .twin = "fused", .all_steps = true, .fuses_steps = true, .on_request = true);

}  // namespace
}  // namespace study
