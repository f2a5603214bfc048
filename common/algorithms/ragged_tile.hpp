// One thread's part in a register-tiled product of any size. It loads single elements, since a row
// of odd length does not start on 16 bytes, and only tiles at an edge check their bounds.
#pragma once

#include "common/algorithms/product_plan.hpp"
#include "common/arrays.hpp"

namespace study {

// A slab of A and B in shared memory. A pack of A is adjacent rows at one place along K. A pack of
// B is columns a constant distance apart, so that adjacent threads load and store adjacent columns.
template <class Shape>
struct RaggedSlab {
  using T = typename Shape::Value;
  Pack<T> a[Shape::depth][Shape::rows / Shape::lanes + 1];
  Pack<T> b[Shape::depth][Shape::columns / Shape::lanes];
};

template <class Shape>
constexpr int ragged_blocks_per_multiprocessor = resident_blocks(Shape::blocks, Shape::threads,
                                                                 2 * sizeof(RaggedSlab<Shape>));

// The matrices are flat, so that a thread's place in each is one index that moves along K.
template <class Model, class T>
struct FlatMatrices {
  TileShares shares;
  ArrayOf<Model, const T*> a;
  ArrayOf<Model, const T*> b;
  ArrayOf<Model, T*> c;
  ArrayOf<Model, T*> partial_tiles;
  int m, k, n;

  template <class Shape>
  FlatMatrices(const MatMul<T>& p, const Launch& launch, Shape /*shape*/)
      : shares(share_tiles<Shape>(p, launch, ragged_blocks_per_multiprocessor<Shape>)),
        a(p.a, p.m * p.k),
        b(p.b, p.k * p.n),
        c(p.c, p.m * p.n),
        partial_tiles(launch.workspace<T>(shares.partial_tiles() * Shape::elements),
                      shares.partial_tiles() * Shape::elements),
        m(static_cast<int>(p.m)),
        k(static_cast<int>(p.k)),
        n(static_cast<int>(p.n)) {}
};

template <class Shape>
class RaggedTile {
  using T = typename Shape::Value;
  static constexpr int lanes = Shape::lanes;
  static constexpr int a_packs = Shape::rows / lanes;
  static constexpr int b_packs = Shape::columns / lanes;
  static constexpr int a_packs_at_once = Shape::threads / Shape::depth;
  static constexpr int b_rows_at_once = Shape::threads / b_packs;
  static constexpr int a_loads = ceil_div(a_packs, a_packs_at_once);
  static constexpr int b_loads = ceil_div(Shape::depth, b_rows_at_once);

 public:
  // Returns how far along K this block's share reaches.
  template <class Matrices>
  STUDY_HOST_DEVICE int start(const Matrices& p, unsigned block, unsigned thread) {
    const TileShares::Share share = p.shares.of_block(block, p.k);
    thread_ = thread;
    const Index top = Index{share.tile_row} * Shape::rows;
    const Index left = Index{share.tile_column} * Shape::columns;
    rows_left_ = static_cast<int>(p.m - top);
    columns_left_ = static_cast<int>(p.n - left);
    next_a_ = (top + a_pack() * lanes) * p.k + share.first + a_depth();
    next_b_ = Index{share.first + b_depth()} * p.n + left + b_pack();
    return share.length;
  }

  // Global memory to registers, for the next slab. `remaining` is what is left along K.
  template <class Matrices>
  STUDY_HOST_DEVICE void fetch(const Matrices& p, int remaining) {
    const bool is_full = remaining >= Shape::depth;
    if (is_full && rows_left_ >= Shape::rows) {
      fetch_a<false>(p, remaining);
    } else {
      fetch_a<true>(p, remaining);
    }
    if (is_full && columns_left_ >= Shape::columns) {
      fetch_b<false>(p, remaining);
    } else {
      fetch_b<true>(p, remaining);
    }
    next_a_ += Shape::depth;
    next_b_ += Index{p.n} * Shape::depth;
  }

  STUDY_HOST_DEVICE void stage(RaggedSlab<Shape>& slab) const {
    STUDY_UNROLL
    for (int i = 0; i < a_loads; ++i) {
      if (loads_a()) slab.a[a_depth()][a_pack() + i * a_packs_at_once] = fetched_a_[i];
    }
    STUDY_UNROLL
    for (int i = 0; i < b_loads; ++i) {
      if (loads_b()) slab.b[b_depth() + i * b_rows_at_once][b_pack()] = fetched_b_[i];
    }
  }

  STUDY_HOST_DEVICE void multiply(const RaggedSlab<Shape>& slab) {
    STUDY_UNROLL
    for (int l = 0; l < Shape::depth; ++l) {
      Pack<T> a[Shape::row_packs];
      Pack<T> b[Shape::column_packs];
      STUDY_UNROLL
      for (int i = 0; i < Shape::row_packs; ++i) a[i] = slab.a[l][i * Shape::down + y()];
      STUDY_UNROLL
      for (int j = 0; j < Shape::column_packs; ++j) b[j] = slab.b[l][j * Shape::across + x()];
      STUDY_UNROLL
      for (int i = 0; i < Shape::row_packs * lanes; ++i) {
        STUDY_UNROLL
        for (int j = 0; j < Shape::column_packs * lanes; ++j)
          sums_[i][j] += a[i / lanes][i % lanes] * b[j / lanes][j % lanes];
      }
    }
  }

  template <class Matrices>
  STUDY_HOST_DEVICE void store(const Matrices& p, unsigned block) const {
    const bool is_partial = block >= p.shares.whole_tiles;
    const auto& to = is_partial ? p.partial_tiles : p.c;
    const Index stride = is_partial ? Shape::columns : p.n;
    const Index corner = is_partial ? Index{block - p.shares.whole_tiles} * Shape::elements
                                    : Index{p.m - rows_left_} * p.n + (p.n - columns_left_);
    STUDY_UNROLL
    for (int i = 0; i < Shape::row_packs * lanes; ++i) {
      const int row = (i / lanes * Shape::down + y()) * lanes + i % lanes;
      STUDY_UNROLL
      for (int j = 0; j < Shape::column_packs * lanes; ++j) {
        const int further = j % lanes * b_packs + j / lanes * Shape::across;
        if (row < rows_left_ && further < columns_left_ - x())
          to(corner + row * stride + x() + further) = sums_[i][j];
      }
    }
  }

 private:
  // A warp is at most 8 threads wide, so that it reads few distinct words of either operand.
  static constexpr unsigned warp_width = Shape::across < 8 ? Shape::across : 8;
  static constexpr unsigned warps_across = Shape::across / warp_width;
  STUDY_HOST_DEVICE int x() const {
    return thread_ / 32 % warps_across * warp_width + thread_ % warp_width;
  }
  STUDY_HOST_DEVICE int y() const {
    return thread_ / 32 / warps_across * (32 / warp_width) + thread_ % 32 / warp_width;
  }

  STUDY_HOST_DEVICE int a_depth() const { return thread_ % Shape::depth; }
  STUDY_HOST_DEVICE int a_pack() const { return thread_ / Shape::depth; }
  STUDY_HOST_DEVICE int b_depth() const { return thread_ / b_packs; }
  STUDY_HOST_DEVICE int b_pack() const { return thread_ % b_packs; }

  // The short side of a thin tile has fewer packs than there are threads.
  STUDY_HOST_DEVICE bool loads_a() const {
    return a_packs >= a_packs_at_once || a_pack() < a_packs;
  }
  STUDY_HOST_DEVICE bool loads_b() const {
    return Shape::depth >= b_rows_at_once || b_depth() < Shape::depth;
  }

  template <bool checked, class Matrices>
  STUDY_HOST_DEVICE void fetch_a(const Matrices& p, int remaining) {
    if (!loads_a()) return;
    const int rows = a_depth() < remaining ? rows_left_ - a_pack() * lanes : 0;
    STUDY_UNROLL
    for (int i = 0; i < a_loads * lanes; ++i) {
      const int row = i / lanes * a_packs_at_once * lanes + i % lanes;
      fetched_a_[i / lanes][i % lanes] =
          !checked || row < rows ? p.a(next_a_ + Index{row} * p.k) : T{};
    }
  }

  template <bool checked, class Matrices>
  STUDY_HOST_DEVICE void fetch_b(const Matrices& p, int remaining) {
    if (!loads_b()) return;
    STUDY_UNROLL
    for (int i = 0; i < b_loads; ++i) {
      const int down = i * b_rows_at_once;
      const int columns = b_depth() + down < remaining ? columns_left_ - b_pack() : 0;
      STUDY_UNROLL
      for (int l = 0; l < lanes; ++l) {
        fetched_b_[i][l] = !checked || l * b_packs < columns
                               ? p.b(next_b_ + Index{down} * p.n + l * b_packs)
                               : T{};
      }
    }
  }

  unsigned thread_ = 0;
  int rows_left_ = 0;  // from the tile's corner to the end of C
  int columns_left_ = 0;
  Index next_a_ = 0;
  Index next_b_ = 0;
  Pack<T> fetched_a_[a_loads]{};
  Pack<T> fetched_b_[b_loads]{};
  T sums_[Shape::row_packs * lanes][Shape::column_packs * lanes]{};
};

constexpr int adding_block_threads = 256;

// Adds up the parts of the tiles that several blocks shared, an element a thread.
template <class Model, class T>
struct AddPartialTiles {
  FlatMatrices<Model, T> p;
  unsigned rows, columns;  // of a tile

  Index items() const { return Index{p.shares.shared_tiles} * rows * columns; }

  STUDY_HOST_DEVICE void operator()(unsigned item) const {
    const unsigned tile = p.shares.whole_tiles + item / columns / rows;
    const Index row = Index{tile / p.shares.across} * rows + item / columns % rows;
    const Index column = Index{tile % p.shares.across} * columns + item % columns;
    if (row >= p.m || column >= p.n) return;
    const Index stride = Index{p.shares.shared_tiles} * rows * columns;
    T sum = 0;
    for (unsigned part = 0; part < p.shares.parts; ++part)
      sum += p.partial_tiles(part * stride + item);
    p.c(row * p.n + column) = sum;
  }
};

}  // namespace study
