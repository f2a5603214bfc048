// A transpose through shared memory, so that both the reads and the writes run along rows. 256
// threads load a tile, meet at a barrier, and store it. Each model brings the launch and the
// barrier.
#pragma once

#include "common/architecture.hpp"
#include "common/arrays.hpp"
#include "common/workloads/transpose.hpp"

namespace study {

constexpr int transpose_threads = 256;

template <class Model, class T>
struct TransposeArrays {
  Packed<Model, const T**> in;
  Packed<Model, T**> out;
  Index width;
  Index height;

  explicit TransposeArrays(const Transpose<T>& p)
      : in(p.in, p.width, p.height),
        out(p.out, p.height, p.width),
        width(p.width),
        height(p.height) {}
};

// 32 x 32 elements. The spare column keeps a warp that reads down a column in 32 different banks.
template <class T>
struct ElementTile {
  static constexpr int side = 32;
  T cells[side][side + 1];

  template <class Arrays>
  STUDY_HOST_DEVICE void load(const Arrays& p, Index left, Index top, unsigned thread) {
    const unsigned x = thread % side;
    STUDY_UNROLL
    for (unsigned band = 0; band < side; band += transpose_threads / side) {
      const unsigned y = band + thread / side;
      if (left + x < p.width && top + y < p.height) cells[y][x] = p.in(left + x, top + y);
    }
  }

  template <class Arrays>
  STUDY_HOST_DEVICE void store(const Arrays& p, Index left, Index top, unsigned thread) const {
    const unsigned y = thread % side;
    STUDY_UNROLL
    for (unsigned band = 0; band < side; band += transpose_threads / side) {
      const unsigned x = band + thread / side;
      if (left + x < p.width && top + y < p.height) p.out(top + y, left + x) = cells[y][x];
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
  Pack<T> turned[side][squares];

  static bool suits(const Transpose<T>& p) { return p.width % lanes == 0 && p.height % lanes == 0; }

  template <class Arrays>
  STUDY_HOST_DEVICE void load(const Arrays& p, Index left, Index top, unsigned thread) {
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
  STUDY_HOST_DEVICE void store(const Arrays& p, Index left, Index top, unsigned thread) const {
    const unsigned y = thread % squares;
    const unsigned x = thread / squares;
    if (left + x * lanes >= p.width || top + y * lanes >= p.height) return;
    for (int j = 0; j < lanes; ++j) {
      p.out.packs(top / lanes + y, left + x * lanes + j) = turned[x * lanes + j][y ^ x];
    }
  }
};

// The bound is worked out for the largest of the tiles.
constexpr int transpose_blocks_per_multiprocessor =
    resident_blocks(6, transpose_threads, sizeof(PackTile<float>));

// Tiles are numbered down the input's columns, so that those in flight together write whole rows.
template <class Tile>
struct TileGrid {
  Index count;
  unsigned down;

  TileGrid(Index width, Index height)
      : count(ceil_div(width, Tile::side) * ceil_div(height, Tile::side)),
        down(ceil_div(height, Tile::side)) {}

  STUDY_HOST_DEVICE Index left(unsigned tile) const { return Index{tile / down} * Tile::side; }
  STUDY_HOST_DEVICE Index top(unsigned tile) const { return Index{tile % down} * Tile::side; }
};

}  // namespace study
