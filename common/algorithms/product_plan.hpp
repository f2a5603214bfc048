// Chooses a product's tile by its shape, and shares the tiles out so that the GPU stays full.
#pragma once

#include <algorithm>

#include "common/architecture.hpp"
#include "common/pack.hpp"
#include "common/workloads/matmul.hpp"

namespace study {

// `across` x `down` threads compute a tile of C, a slab of `depth` along K at a time. `blocks` of
// them fit a multiprocessor's registers.
template <class T, int tile_rows, int tile_columns, int threads_down, int threads_across,
          int slab_depth, int resident>
struct ProductShape {
  using Value = T;
  static constexpr int lanes = Pack<T>::size;
  static constexpr int rows = tile_rows;
  static constexpr int columns = tile_columns;
  static constexpr int elements = rows * columns;
  static constexpr int down = threads_down;
  static constexpr int across = threads_across;
  static constexpr int threads = down * across;
  static constexpr int row_packs = rows / down / lanes;  // of a thread
  static constexpr int column_packs = columns / across / lanes;
  static constexpr int depth = slab_depth;
  static constexpr int blocks = resident;
  static_assert(down * std::min(across, 8) % 32 == 0, "a warp is at most 8 threads wide");
};

// Each names a shape for f32, and then one for f64.
template <class T, class Single, class Double>
using ShapeFor = std::conditional_t<std::is_same_v<T, float>, Single, Double>;

template <class T>
struct ProductShapes {
  using Square =
      ShapeFor<T, ProductShape<T, 128, 128, 16, 16, 8, 2>, ProductShape<T, 64, 64, 8, 8, 8, 4>>;
  using Low =
      ShapeFor<T, ProductShape<T, 32, 128, 4, 32, 16, 5>, ProductShape<T, 32, 64, 8, 16, 16, 5>>;
  using Flat =
      ShapeFor<T, ProductShape<T, 16, 128, 4, 32, 8, 8>, ProductShape<T, 16, 128, 4, 32, 16, 4>>;
  using Narrow =
      ShapeFor<T, ProductShape<T, 128, 32, 16, 8, 16, 5>, ProductShape<T, 64, 32, 16, 8, 16, 5>>;
  using Slim =
      ShapeFor<T, ProductShape<T, 128, 16, 32, 4, 16, 6>, ProductShape<T, 128, 8, 32, 4, 16, 5>>;

  // Low's time over Square's for the same arithmetic, as measured on an H100. With a short K,
  // f32's large blocks spend most of their time starting and ending.
  static double low_slowdown(Index k) {
    if (std::is_same_v<T, double>) return 1.38;
    return k <= 64 ? 0.85 : 1.15;
  }
};

// How the tiles of one shape lie in a product and on a GPU.
struct Tiling {
  Index tiles_down, tiles_across, k;
  int rows, columns, depth;  // of a tile and its slab
  int multiprocessors, resident_blocks;
};

// Tiles that fill whole waves of blocks get a block each. The rest would leave much of the GPU
// idle, so each of those is cut along K into parts, whose sums a second kernel adds up.
struct TileShares {
  unsigned across = 0;
  unsigned whole_tiles = 0;
  unsigned shared_tiles = 0;
  unsigned parts = 1;
  int part_length = 0;
  float time = 0;  // an estimate, in the multiply-adds that a multiprocessor could have done

  struct Share {
    unsigned tile_row, tile_column;
    int first, length;  // along K
  };

  explicit TileShares(const Tiling& t)
      : across(t.tiles_across), whole_tiles(checked_int(t.tiles_down * t.tiles_across)) {
    const Index tiles = whole_tiles;
    time = estimate(t, tiles, 0, 0);
    const Index wave = Index{t.multiprocessors} * t.resident_blocks;
    const Index cut = tiles % wave;
    for (Index tried = 2; cut > 0 && tried <= std::min(wave, t.k / 32); ++tried) {
      const Index length = round_up(ceil_div(t.k, tried), t.depth);
      const float with_cut = estimate(t, tiles - cut, cut * ceil_div(t.k, length), length);
      // A gain of under 2% is within the error of the estimate.
      if (with_cut >= (parts == 1 ? 0.98F : 1) * time) continue;
      time = with_cut;
      whole_tiles = tiles - cut;
      shared_tiles = cut;
      parts = ceil_div(t.k, length);
      part_length = static_cast<int>(length);
    }
  }

  Index partial_tiles() const { return Index{shared_tiles} * parts; }
  Index blocks() const { return whole_tiles + partial_tiles(); }

  STUDY_HOST_DEVICE Share of_block(unsigned block, int k) const {
    if (block < whole_tiles) return {block / across, block % across, 0, k};
    const unsigned tile = whole_tiles + (block - whole_tiles) % shared_tiles;
    const int first = static_cast<int>((block - whole_tiles) / shared_tiles) * part_length;
    return {tile / across, tile % across, first, k - first < part_length ? k - first : part_length};
  }

 private:
  // The time of the busiest multiprocessor.
  static float estimate(const Tiling& t, Index whole, Index partial, Index length) {
    const Index elements = Index{t.rows} * t.columns;
    // In steps along K: a block's start, and the writing of its tile.
    constexpr Index start = 16;
    const Index write = std::min<Index>(32, elements / (t.rows + t.columns));
    constexpr float second_kernel = 500'000;
    // A last wave that is not full hides less of its blocks' waiting, so it saves only half.
    const auto turns = [&](Index blocks) {
      const Index own = ceil_div(blocks, t.multiprocessors);
      return static_cast<float>(own + round_up(own, t.resident_blocks)) / 2;
    };
    const float steps = turns(whole) * static_cast<float>(start + t.k + write) +
                        turns(partial) * static_cast<float>(start + length + 2 * write);
    return steps * static_cast<float>(elements) + (partial > 0 ? second_kernel : 0);
  }
};

template <class Shape, class T>
TileShares share_tiles(const MatMul<T>& p, const Launch& launch, int resident) {
  checked_int(std::max({p.m, p.k + 2 * Shape::depth, p.n}));
  return TileShares({ceil_div(p.m, Shape::rows), ceil_div(p.n, Shape::columns), p.k, Shape::rows,
                     Shape::columns, Shape::depth, launch.multiprocessors, resident});
}

template <class T, class Use>
Work with_product_shape(const MatMul<T>& p, const Launch& launch, const Use& use) {
  using Shapes = ProductShapes<T>;
  if (p.n <= Shapes::Slim::columns) return use(typename Shapes::Slim{});
  if (p.m <= Shapes::Flat::rows) return use(typename Shapes::Flat{});
  if (p.n <= Shapes::Square::columns * 3 / 4) return use(typename Shapes::Narrow{});
  const auto time_of = [&]<class Shape>(Shape) {
    return share_tiles<Shape>(p, launch, Shape::blocks).time;
  };
  const typename Shapes::Square square;
  const typename Shapes::Low low;
  return Shapes::low_slowdown(p.k) * time_of(low) < time_of(square) ? use(low) : use(square);
}

}  // namespace study
