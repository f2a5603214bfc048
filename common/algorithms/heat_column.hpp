// One thread's part in the tuned heat step: a pack of cells in each of a few rows and planes. It
// reads each once, and has all of its loads in flight before the first store.
#pragma once

#include <algorithm>
#include <array>

#include "common/arrays.hpp"
#include "common/workloads/stencil3d.hpp"

namespace study {

// Two rows a thread need fewer loads from the L2 cache than one, which matters with memory as fast
// as an H200's.
constexpr int rows_per_thread = 2;

// Three planes a thread are fastest, except in Kokkos for f32: inside MDRangePolicy's loops,
// nvcc 13.0 puts half of that kernel's loads behind the first arithmetic. Both models get both
// depths.
constexpr int deep_column = 3;
constexpr int shallow_column = 2;

// One block of this size on a multiprocessor leaves each thread 128 registers, to hold its loads.
constexpr int largest_column_block = 512;
constexpr int column_blocks_per_multiprocessor = 1;

inline std::vector<Block> heat_column_blocks() {
  return {{32, 8}, {32, 4}, {64, 4}, {32, 16}, {16, 16}, {32, 4, 2}, {8, 16}};
}

// From Kokkos 5 on, a View that is indexed by ints also counts its offset in an int. So with Views,
// `Offset` is int only for a grid that is small enough. Pointers always count in 64 bits.
template <class Model, class T, class Offset>
struct HeatArrays {
  Packed<Model, const T***> in;
  Packed<Model, T***> out;
  int width;
  int height;
  int depth;

  explicit HeatArrays(const Stencil3D<T>& p)
      : in(p.in, p.pitch, p.height, p.depth),
        out(p.out, p.pitch, p.height, p.depth),
        width(static_cast<int>(p.width)),
        height(static_cast<int>(p.height)),
        depth(static_cast<int>(p.depth)) {}
};

// `step`, shortened so that position + step stays inside [0, extent).
STUDY_HOST_DEVICE inline int step_within(int position, int step, int extent) {
  if (step < 0) return position + step < 0 ? -position : step;
  return position + step < extent ? step : extent - 1 - position;
}

// Splitting this function changes how nvcc compiles it under MDRangePolicy.
template <int planes, class Model, class T, class Offset>
// NOLINTNEXTLINE(readability-function-cognitive-complexity)
STUDY_HOST_DEVICE void step_column(const HeatArrays<Model, T, Offset>& p, int pack, int band,
                                   int layer) {
  constexpr int lanes = Pack<T>::size;
  constexpr int rows = rows_per_thread;
  static_assert(rows == 2, "band_rows lists them");
  const int x = pack * lanes;
  const int y = band * rows;
  const int z = layer * planes;
  const int width = p.width;
  const int height = p.height;
  const int depth = p.depth;

  // A branch would delay the loads behind it, so a neighbour outside the grid is read from a cell
  // inside instead. Only a cell on a face has such a neighbour, and that cell is copied.
  const auto at = [&](const auto& array, Offset column, int i, int j) -> auto& {
    return array(column, y + step_within(y, j, height), z + step_within(z, i, depth));
  };
  const auto in = [&](int i, int j) { return at(p.in.packs, pack, i, j); };
  const int to_west = x > 0 ? -1 : 0;
  const int to_east = x + lanes < width ? lanes : 0;

  Pack<T> column[planes + 2][rows];
  STUDY_UNROLL
  for (int i = -1; i <= planes; ++i) {
    STUDY_UNROLL
    for (int j = 0; j < rows; ++j) column[i + 1][j] = in(i, j);
  }

  Pack<T> results[planes][rows];
  STUDY_UNROLL
  for (int i = 0; i < planes; ++i) {
    const Pack<T> band_rows[rows + 2]{in(i, -1), column[i + 1][0], column[i + 1][1], in(i, rows)};
    STUDY_UNROLL
    for (int j = 0; j < rows; ++j) {
      const Pack<T>& centre = column[i + 1][j];
      const Pack<T>& south = band_rows[j];
      const Pack<T>& north = band_rows[j + 2];
      const T before = at(p.in, x + to_west, i, j);
      const T after = at(p.in, x + to_east, i, j);
      const bool inner = y + j > 0 && y + j < height - 1 && z + i > 0 && z + i < depth - 1;
      STUDY_UNROLL
      for (int l = 0; l < lanes; ++l) {
        const T west = l == 0 ? before : centre[(l + lanes - 1) % lanes];
        const T east = l == lanes - 1 ? after : centre[(l + 1) % lanes];
        const T value =
            heat(centre[l], west, east, south[l], north[l], column[i][j][l], column[i + 2][j][l]);
        results[i][j][l] = inner && x + l > 0 && x + l < width - 1 ? value : centre[l];
      }
    }
  }
  // at() maps a cell beyond the grid to one on a face, whose unchanged value is then stored twice.
  // The last pack of a row may reach into its padding, which is read but must stay unwritten.
  const bool is_whole = x + lanes <= width;
  STUDY_UNROLL
  for (int i = 0; i < planes * rows; ++i) {
    const Pack<T>& result = results[i / rows][i % rows];
    if (is_whole) at(p.out.packs, pack, i / rows, i % rows) = result;
  }
  if (is_whole) return;
  STUDY_UNROLL
  for (int i = 0; i < planes * rows * lanes; ++i) {
    if (i % lanes < lanes - 1 && x + i % lanes < width)
      at(p.out, x + i % lanes, i / lanes / rows, i / lanes % rows) =
          results[i / lanes / rows][i / lanes % rows][i % lanes];
  }
}

// How many threads the step needs along each axis.
template <class T>
std::array<Index, 3> column_extents(const Stencil3D<T>& p, int planes, Block block) {
  if (block.threads() > largest_column_block)
    throw Unsupported("its launch bounds allow a block or tile of at most 512 threads");
  checked_int(std::max({p.pitch, p.height + rows_per_thread, p.depth + planes}));
  return {packs_in<T>(p.width), ceil_div(p.height, rows_per_thread), ceil_div(p.depth, planes)};
}

}  // namespace study
