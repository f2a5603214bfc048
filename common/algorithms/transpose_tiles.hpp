// A transpose through shared memory, so that both the reads and the writes run along rows. A
// block's threads load a tile, meet at a barrier, and store it. Each model brings the launch and
// the barrier.
#pragma once

#include <cstdint>
#include <type_traits>

#include "common/architecture.hpp"
#include "common/arrays.hpp"
#include "common/workloads/transpose.hpp"

namespace study {

template <class Model, class T>
struct TransposeArrays {
  Packed<Model, const T**> in;
  Packed<Model, T**> out;
  ArrayOf<Model, const T*> flat_in;
  ArrayOf<Model, T*> flat_out;
  Index width;
  Index height;

  explicit TransposeArrays(const Transpose<T>& p)
      : in(p.in, p.width, p.height),
        out(p.out, p.height, p.width),
        flat_in(p.in, p.width * p.height),
        flat_out(p.out, p.width * p.height),
        width(p.width),
        height(p.height) {}
};

// Tiles are numbered down the input's columns, so that those in flight together write whole rows.
template <int tile_width, int tile_height>
struct TileGrid {
  Index count;
  unsigned down;

  TileGrid(Index width, Index height)
      : count(ceil_div(width, tile_width) * ceil_div(height, tile_height)),
        down(ceil_div(height, tile_height)) {}

  STUDY_HOST_DEVICE Index left(unsigned tile) const { return Index{tile / down} * tile_width; }
  STUDY_HOST_DEVICE Index top(unsigned tile) const { return Index{tile % down} * tile_height; }
};

STUDY_HOST_DEVICE inline int at_most(Index count, int most) {
  return count < most ? static_cast<int>(count) : most;
}

// The spare column keeps a warp that reads down a column in 32 different banks.
template <class T, int tile_width = 32, int tile_height = 32>
struct ElementTile {
  static constexpr int threads = 256;
  // A thread that loads more than eight values at once needs more registers than six blocks leave
  // it.
  static constexpr int blocks = tile_width * tile_height > 8 * threads ? 4 : 6;
  using Grid = TileGrid<tile_width, tile_height>;
  T cells[tile_height][tile_width + 1];

  template <class Arrays>
  STUDY_HOST_DEVICE void load(const Arrays& p, const Grid& grid, unsigned tile, unsigned thread) {
    constexpr int step = threads / tile_width;
    const Index x = grid.left(tile) + thread % tile_width;
    const Index y = grid.top(tile) + thread / tile_width;
    const int rows = x < p.width ? at_most(p.height - y, tile_height) : 0;
    T loaded[tile_height / step]{};
    STUDY_UNROLL
    for (int i = 0; i < tile_height; i += step) {
      if (i < rows) loaded[i / step] = p.in(x, y + i);
    }
    STUDY_UNROLL
    for (int i = 0; i < tile_height; i += step)
      cells[thread / tile_width + i][thread % tile_width] = loaded[i / step];
  }

  template <class Arrays>
  STUDY_HOST_DEVICE void store(const Arrays& p, const Grid& grid, unsigned tile,
                               unsigned thread) const {
    constexpr int step = threads / tile_height;
    const Index x = grid.left(tile) + thread / tile_height;
    const Index y = grid.top(tile) + thread % tile_height;
    const int columns = y < p.height ? at_most(p.width - x, tile_width) : 0;
    STUDY_UNROLL
    for (int i = 0; i < tile_width; i += step) {
      const T value = cells[thread % tile_height][thread / tile_height + i];
      if (i < columns) p.out(y, x + i) = value;
    }
  }
};

// For a matrix with one short side. A strip spans that side, so in one of the two arrays it is one
// contiguous run. `narrow` means that the input's rows are short.
template <class T, bool narrow, int bytes_a_thread = 32>
struct Strip {
  static constexpr int threads = 512;
  static constexpr int loads = bytes_a_thread / sizeof(T);
  static constexpr int blocks = 128 / bytes_a_thread;
  static constexpr int capacity = threads * loads;
  static constexpr int longest_short_side = 64;

  struct Grid {
    Index long_side;
    unsigned short_side;
    unsigned length;
    unsigned inverse_length;  // times 2^32, which makes a division a multiplication
    Index count;

    Grid(Index width, Index height)
        : long_side(narrow ? height : width),
          short_side(narrow ? width : height),
          length(capacity / short_side / 32 * 32),
          inverse_length(UINT32_MAX / length + 1),
          count(ceil_div(long_side, length)) {}
  };

  // As the contiguous run has them, with a spare cell after every 32 against bank conflicts. Then
  // one for each thread, which stands for its cells outside the matrix: inside a branch, Kokkos
  // would work out the address of its scratch memory again for each cell.
  static constexpr int outside = capacity + capacity / 32;
  T cells[outside + threads];

  template <class Arrays>
  STUDY_HOST_DEVICE void load(const Arrays& p, const Grid& grid, unsigned strip, unsigned thread) {
    T loaded[loads]{};
    for_own_cells<narrow>(grid, strip, thread, [&](int i, bool inside, unsigned, Index at) {
      if (inside) loaded[i] = p.flat_in(at);
    });
    for_own_cells<narrow>(grid, strip, thread,
                          [&](int i, bool, unsigned cell, Index) { cells[cell] = loaded[i]; });
  }

  template <class Arrays>
  STUDY_HOST_DEVICE void store(const Arrays& p, const Grid& grid, unsigned strip,
                               unsigned thread) const {
    // Eight at a time, since each also needs registers for its place.
    constexpr int batch = loads < 8 ? loads : 8;
    STUDY_UNROLL
    for (int first = 0; first < loads; first += batch) {
      T turned[batch];
      for_own_cells<!narrow, batch>(
          grid, strip, first * threads + thread,
          [&](int i, bool, unsigned cell, Index) { turned[i] = cells[cell]; });
      for_own_cells<!narrow, batch>(grid, strip, first * threads + thread,
                                    [&](int i, bool inside, unsigned, Index at) {
                                      if (inside) p.flat_out(at) = turned[i];
                                    });
    }
  }

 private:
  // Calls use(i, whether it is inside the matrix, place in `cells`, place in the array) so that
  // adjacent threads get adjacent places in the array.
  template <bool in_one_run, int count = loads, class Use>
  STUDY_HOST_DEVICE static void for_own_cells(const Grid& grid, unsigned strip, unsigned first_item,
                                              const Use& use) {
    const Index first = Index{strip} * grid.length;
    const unsigned length = at_most(grid.long_side - first, grid.length);
    STUDY_UNROLL
    for (int i = 0; i < count; ++i) {
      const unsigned item = i * threads + first_item;
      if constexpr (in_one_run) {
        use(i, item < length * grid.short_side, item + item / 32, first * grid.short_side + item);
      } else {
        const unsigned across = std::uint64_t{item} * grid.inverse_length >> 32;
        const unsigned along = item - across * grid.length;
        const unsigned cell = along * grid.short_side + across;
        const bool inside = across < grid.short_side && along < length;
        use(i, inside, inside ? cell + cell / 32 : outside + first_item % threads,
            across * grid.long_side + first + along);
      }
    }
  }
};

// 16 x 16 squares, each one pack wide and as many elements high. A thread transposes its square in
// registers, so every access moves 16 bytes. The XOR on the column avoids bank conflicts.
template <class T>
struct PackTile {
  static constexpr int lanes = Pack<T>::size;
  static constexpr int squares = 16;
  static constexpr int side = squares * lanes;
  static constexpr int threads = squares * squares;
  static constexpr int blocks = 6;
  using Grid = TileGrid<side, side>;
  Pack<T> turned[side][squares];

  static bool suits(const Transpose<T>& p) { return p.width % lanes == 0 && p.height % lanes == 0; }

  template <class Arrays>
  STUDY_HOST_DEVICE void load(const Arrays& p, const Grid& grid, unsigned tile, unsigned thread) {
    const Index left = grid.left(tile);
    const Index top = grid.top(tile);
    const unsigned x = thread % squares;
    const unsigned y = thread / squares;
    if (left + x * lanes >= p.width || top + y * lanes >= p.height) return;
    const Index pack = (left + x * lanes) / lanes;
    const Index row = top + y * lanes;
    Pack<T> rows[lanes];
    for (int i = 0; i < lanes; ++i) rows[i] = p.in.packs(pack, row + i);
    for (int j = 0; j < lanes; ++j) {
      Pack<T> column;
      for (int i = 0; i < lanes; ++i) column[i] = rows[i][j];
      turned[x * lanes + j][y ^ x] = column;
    }
  }

  template <class Arrays>
  STUDY_HOST_DEVICE void store(const Arrays& p, const Grid& grid, unsigned tile,
                               unsigned thread) const {
    const Index left = grid.left(tile);
    const Index top = grid.top(tile);
    const unsigned y = thread % squares;
    const unsigned x = thread / squares;
    if (left + x * lanes >= p.width || top + y * lanes >= p.height) return;
    for (int j = 0; j < lanes; ++j) {
      p.out.packs(top / lanes + y, left + x * lanes + j) = turned[x * lanes + j][y ^ x];
    }
  }
};

template <class Tile>
constexpr int transpose_blocks_per_multiprocessor = resident_blocks(Tile::blocks, Tile::threads,
                                                                    sizeof(Tile));

// Calls use(tile) with the tile that suits the matrix best.
template <class T, class Use>
Work with_best_tile(const Transpose<T>& p, const Use& use) {
  if (p.width <= 32) return use(std::type_identity<Strip<T, true>>{});
  // Each row of a strip's output starts and ends inside a sector, so these need longer strips.
  if (p.width <= Strip<T, true>::longest_short_side)
    return use(std::type_identity<Strip<T, true, 64>>{});
  if (p.height <= Strip<T, false>::longest_short_side)
    return use(std::type_identity<Strip<T, false>>{});
  if (PackTile<T>::suits(p)) return use(std::type_identity<PackTile<T>>{});
  return use(std::type_identity<ElementTile<T, 32, 512 / sizeof(T)>>{});
}

}  // namespace study
