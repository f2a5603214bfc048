#include "common/workloads/matmul.hpp"
#include "common/algorithms/ragged_tile.hpp"
#include "common/algorithms/register_tile.hpp"
#include "common/algorithms/tall_product.hpp"
#include "kokkos/support/teams.hpp"

namespace study {
namespace {

template <class T>
using RowMajorView = View<T**, Kokkos::LayoutRight>;

// The policy's first index is its fastest, so the column comes first.
template <class T>
Work mdrange(const MatMul<T>& p, const Launch& launch) {
  const RowMajorView<const T> a(p.a, p.m, p.k);
  const RowMajorView<const T> b(p.b, p.k, p.n);
  const RowMajorView<T> c(p.c, p.m, p.n);
  const int k = checked_int(p.k);
  return mdrange_for<2>(
      "matmul.mdrange", {p.n, p.m}, launch.block, KOKKOS_LAMBDA(Index j, Index i) {
        T sum = 0;
        for (int l = 0; l < k; ++l) sum += a(i, l) * b(l, j);
        c(i, j) = sum;
      });
}
STUDY_KOKKOS_VARIANT(MatMul, mdrange, .summary = "MDRangePolicy with its default tile",
                     .twin = "textbook", .as_written = true);
STUDY_KOKKOS_VARIANT(MatMul, mdrange, .name = "mdrange-tiled",
                     .summary = "MDRangePolicy with a chosen tile", .blocks = matmul_blocks(),
                     .twin = "textbook", .based_on = "mdrange");

template <class T, int side>
struct MultiplyTiles {
  using Threads = FixedTeam<side * side>;
  struct Tiles {
    T a[side][side];
    T b[side][side];
  };

  RowMajorView<const T> a, b;
  RowMajorView<T> c;
  Index m, k, n;
  unsigned across;

  explicit MultiplyTiles(const MatMul<T>& p)
      : a(p.a, p.m, p.k),
        b(p.b, p.k, p.n),
        c(p.c, p.m, p.n),
        m(p.m),
        k(p.k),
        n(p.n),
        across(ceil_div(n, side)) {}

  KOKKOS_FUNCTION void operator()(const Team& team) const {
    Tiles& tiles = *scratch<Tiles>(team);
    const Index top = Index{team.league_rank() / across} * side;
    const Index left = Index{team.league_rank() % across} * side;
    T sums[Threads::slots]{};
    for (Index first = 0; first < k; first += side) {
      Threads::each(team, [&](unsigned thread, int) {
        const unsigned x = thread % side;
        const unsigned y = thread / side;
        tiles.a[y][x] = top + y < m && first + x < k ? a(top + y, first + x) : T{};
        tiles.b[y][x] = left + x < n && first + y < k ? b(first + y, left + x) : T{};
      });
      team.team_barrier();
      Threads::each(team, [&](unsigned thread, int slot) {
        for (int l = 0; l < side; ++l)
          sums[slot] += tiles.a[thread / side][l] * tiles.b[l][thread % side];
      });
      team.team_barrier();
    }
    Threads::each(team, [&](unsigned thread, int slot) {
      const Index i = top + thread / side;
      const Index j = left + thread % side;
      if (i < m && j < n) c(i, j) = sums[slot];
    });
  }
};

template <class T>
Work tiled(const MatMul<T>& p, const Launch& launch) {
  return with_square_tile(launch.block, [&](auto tile) {
    constexpr int side = decltype(tile)::value;
    using Kernel = MultiplyTiles<T, side>;
    return bounded_team_for<side * side>("matmul.tiled", ceil_div(p.n, side) * ceil_div(p.m, side),
                                         scratch_bytes<typename Kernel::Tiles>(), Kernel(p));
  });
}
STUDY_KOKKOS_VARIANT(MatMul, tiled, .summary = "square tiles in team scratch",
                     .blocks = matmul_tiles(), .twin = "tiled");

// Double buffering: the loads of the next slab overlap the arithmetic on this one.
template <class T>
struct MultiplyInRegisters {
  using Threads = FixedTeam<TileShape<T>::threads>;

  Matrices<Views, T> p;

  KOKKOS_FUNCTION void operator()(const Team& team) const {
    constexpr int depth = TileShape<T>::depth;
    Slab<T>* slabs = scratch<Slab<T>>(team, 2);
    RegisterTile<Views, T> tiles[Threads::slots];
    Threads::each(team, [&](int thread, int slot) {
      tiles[slot].start(p, team.league_rank(), thread);
      tiles[slot].fetch(p);
    });
    int turn = 0;
    const auto k = static_cast<int>(p.k);
    STUDY_UNROLL_TWICE
    for (int next = depth; next < k + depth; next += depth, turn ^= 1) {
      for (auto& tile : tiles) tile.stage(slabs[turn]);
      team.team_barrier();
      for (auto& tile : tiles) {
        if (next < k) tile.fetch(p);
        tile.multiply(slabs[turn]);
      }
    }
    for (auto& tile : tiles) tile.store(p);
  }
};

template <class Shape, class T>
struct MultiplyRagged {
  using Threads = FixedTeam<Shape::threads>;

  FlatMatrices<Views, T> p;

  KOKKOS_FUNCTION void operator()(const Team& team) const {
    RaggedSlab<Shape>* slabs = scratch<RaggedSlab<Shape>>(team, 2);
    RaggedTile<Shape> tiles[Threads::slots];
    int remaining = 0;
    Threads::each(team, [&](int thread, int slot) {
      remaining = tiles[slot].start(p, team.league_rank(), thread);
      tiles[slot].fetch(p, remaining);
    });
    STUDY_NO_UNROLL
    for (int turn = 0; remaining > 0; turn ^= 1) {
      for (auto& tile : tiles) tile.stage(slabs[turn]);
      team.team_barrier();
      remaining -= Shape::depth;
      for (auto& tile : tiles) {
        if (remaining > 0) tile.fetch(p, remaining);
        tile.multiply(slabs[turn]);
      }
    }
    for (auto& tile : tiles) tile.store(p, team.league_rank());
  }
};

template <class Shape, class T>
Work in_ragged_tiles(const MatMul<T>& p, const Launch& launch) {
  const FlatMatrices<Views, T> views(p, launch, Shape{});
  Work multiply = bounded_team_for<Shape::threads, ragged_blocks_per_multiprocessor<Shape>>(
      "matmul.tuned", views.shares.blocks(), scratch_bytes<RaggedSlab<Shape>>(2),
      MultiplyRagged<Shape, T>{views});
  if (views.shares.parts == 1) return multiply;
  const AddPartialTiles<Views, T> add{views, Shape::rows, Shape::columns};
  const Block team{on_gpu ? adding_block_threads : 1};
  return in_order({multiply, team_for_each("matmul.add-parts", add.items(), team, add)});
}

// A row's threads add up their sums in scratch memory. A ThreadVectorRange reduction would be the
// plain way, but it works out its lane masks at run time, which is too slow for rows this short.
template <class T, int n>
struct MultiplyTall {
  static constexpr int threads = tall_block_threads;

  TallMatrices<Views, T> p;

  KOKKOS_FUNCTION void operator()(const Team& team) const {
    auto* parts = scratch<RowSums<T, n>>(team, threads);
    const Index top = Index{team.league_rank()} * tall_rows_per_block;
    FixedTeam<threads>::each(team, [&](unsigned thread, int) {
      const Index row = top + thread / threads_per_tall_row;
      if (row < p.m) parts[thread] = partial_row<n>(p, row, thread % threads_per_tall_row);
    });
    team.team_barrier();
    FixedTeam<threads>::each(team, [&](unsigned thread, int) {
      const unsigned row = thread / n;
      if (row >= tall_rows_per_block || top + row >= p.m) return;
      T sum = 0;
      for (int i = 0; i < threads_per_tall_row; ++i)
        sum += parts[row * threads_per_tall_row + i].values[thread % n];
      p.c(top * n + thread) = sum;
    });
  }
};

template <class T>
Work tuned(const MatMul<T>& p, const Launch& launch) {
  if (is_tall(p, launch)) {
    return with_column_count(p.n, [&](auto columns) {
      constexpr int n = decltype(columns)::value;
      using Kernel = MultiplyTall<T, n>;
      return bounded_team_for<Kernel::threads, tall_blocks_per_multiprocessor<T, n>>(
          "matmul.tuned", ceil_div(p.m, tall_rows_per_block),
          scratch_bytes<RowSums<T, n>>(Kernel::threads), Kernel{TallMatrices<Views, T>(p)});
    });
  }
  // In f64 these give a thread only 4x4 sums, where a ragged tile gives it 8x8.
  if constexpr (std::is_same_v<T, float>) {
    using Shape = TileShape<T>;
    if (Shape::suits(p, launch, tile_blocks_per_multiprocessor<T>)) {
      return bounded_team_for<Shape::threads, tile_blocks_per_multiprocessor<T>>(
          "matmul.tuned", Shape::count(p), scratch_bytes<Slab<T>>(2),
          MultiplyInRegisters<T>{Matrices<Views, T>(p)});
    }
  }
  return with_product_shape(
      p, launch, [&]<class Ragged>(Ragged) { return in_ragged_tiles<Ragged>(p, launch); });
}
STUDY_KOKKOS_VARIANT(MatMul, tuned, .summary = "register tiles of a shape that suits the product",
                     .twin = "tuned");

}  // namespace
}  // namespace study
