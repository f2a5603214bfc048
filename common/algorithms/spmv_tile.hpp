// A sparse product that gives every block the same number of entries, whatever the rows' lengths.
// A block multiplies its entries into shared memory, meets at a barrier, and sums the rows that
// start among them. What it holds of an earlier row is its carry, which a second kernel adds.
#pragma once

#include <algorithm>
#include <cstddef>

#include "common/architecture.hpp"
#include "common/workloads/spmv.hpp"

namespace study {

constexpr int spmv_threads = 256;

// How a matrix is cut into tiles. first_rows is found once for a matrix, and is not timed.
// A thread loads `group` entries together.
template <class T, int group>
struct SpmvTiling {
  static constexpr int groups_per_thread = 2;
  static constexpr int entries = spmv_threads * groups_per_thread * group;

  int count;
  int* first_rows;  // of each tile, and then the number of rows
  T* carries;

  SpmvTiling(const SpMV<T>& p, const Launch& launch)
      : count(static_cast<int>(std::max<Index>(1, ceil_div(p.a.entries, entries)))),
        first_rows(launch.workspace<int>(count + 1)),
        carries(launch.workspace<T>(count)) {}

  // For tile = 0 to count: the first row that starts in it or later.
  STUDY_HOST_DEVICE void find_first_row(const SpMV<T>& p, int tile) const {
    int low = tile == count ? p.a.rows : 0;
    for (int high = p.a.rows; low < high;) {
      const int middle = low + (high - low) / 2;
      if (p.a.offsets[middle] < tile * entries) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    first_rows[tile] = low;
  }
};

template <class T, int group>
class SpmvTile {
  using Tiling = SpmvTiling<T, group>;
  static constexpr int groups = Tiling::entries / group;

  template <class Item>
  struct alignas(std::min<std::size_t>(16, group * sizeof(Item))) Group {
    Item items[group];
  };

 public:
  // load(pointer) reads a group of the matrix, which will not be read again.
  template <class Load>
  STUDY_HOST_DEVICE void multiply(const SpMV<T>& p, int tile, int thread, const Load& load) {
    const int first = tile * Tiling::entries;
    Group<int> indices[Tiling::groups_per_thread];
    Group<T> values[Tiling::groups_per_thread];
    STUDY_UNROLL
    for (int g = 0; g < Tiling::groups_per_thread; ++g) {
      const int at = g * spmv_threads + thread;
      if (first + Tiling::entries <= p.a.entries) {
        indices[g] = load(reinterpret_cast<const Group<int>*>(p.a.indices + first) + at);
        values[g] = load(reinterpret_cast<const Group<T>*>(p.a.values + first) + at);
        continue;
      }
      STUDY_UNROLL
      for (int i = 0; i < group; ++i) {
        const int entry = first + at * group + i;
        indices[g].items[i] = entry < p.a.entries ? p.a.indices[entry] : 0;
        values[g].items[i] = entry < p.a.entries ? p.a.values[entry] : T{};
      }
    }
    STUDY_UNROLL
    for (int g = 0; g < Tiling::groups_per_thread; ++g) {
      STUDY_UNROLL
      for (int i = 0; i < group; ++i) values[g].items[i] *= p.x[indices[g].items[i]];
    }
    STUDY_UNROLL
    for (int g = 0; g < Tiling::groups_per_thread; ++g) {
      T sum = 0;
      STUDY_UNROLL
      for (int i = 0; i < group; ++i)
        sum += products_[i][g * spmv_threads + thread] = values[g].items[i];
      sums_[g * spmv_threads + thread] = sum;
    }
  }

  // Sums each row that starts in the tile. The part of an earlier row becomes the tile's carry.
  STUDY_HOST_DEVICE void sum_rows(const SpMV<T>& p, const Tiling& tiling, int tile,
                                  int thread) const {
    const int first = tile * Tiling::entries;
    const int own = tiling.first_rows[tile];
    const int last = tiling.first_rows[tile + 1];
    for (int row = (tile == 0 ? own : own - 1) + thread; row < last; row += spmv_threads) {
      const int end = p.a.offsets[row + 1] - first;
      const T sum = sum_between(row < own ? 0 : p.a.offsets[row] - first,
                                end < Tiling::entries ? end : Tiling::entries);
      (row < own ? tiling.carries[tile] : p.y[row]) = sum;
    }
  }

 private:
  STUDY_HOST_DEVICE T sum_between(unsigned begin, unsigned end) const {
    T sum = 0;
    STUDY_NO_UNROLL
    for (; begin < end && begin % group != 0; ++begin)
      sum += products_[begin % group][begin / group];
    STUDY_NO_UNROLL
    for (; begin < end && end % group != 0; --end) sum += products_[(end - 1) % group][end / group];
    for (unsigned g = begin / group; g < end / group; ++g) sum += sums_[g];
    return sum;
  }

  T products_[group][groups];
  T sums_[groups];  // of each group, which shortens a long row's loop
};

}  // namespace study
