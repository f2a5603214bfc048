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

// Entries that a thread loads together.
template <class Item, int group>
struct alignas(std::min<std::size_t>(16, group * sizeof(Item))) Group {
  Item items[group];
};

constexpr int groups_per_thread = 2;

// A product's arrays, and how its matrix is cut into tiles. first_rows is found once for a matrix,
// and is not timed.
template <class Model, class T, int group>
struct SpmvTiling {
  static constexpr int entries = spmv_threads * groups_per_thread * group;

  CsrArrays<Model, T> a;
  ArrayOf<Model, const Group<int, group>*> index_groups;
  ArrayOf<Model, const Group<T, group>*> value_groups;
  ArrayOf<Model, const T*> x;
  ArrayOf<Model, T*> y;
  int count;
  ArrayOf<Model, int*> first_rows;  // of each tile, and then the number of rows
  ArrayOf<Model, T*> carries;

  SpmvTiling(const SpMV<T>& p, const Launch& launch)
      : a(p.a),
        index_groups(reinterpret_cast<const Group<int, group>*>(p.a.indices), a.entries / group),
        value_groups(reinterpret_cast<const Group<T, group>*>(p.a.values), a.entries / group),
        x(p.x, p.a.columns),
        y(p.y, a.rows),
        count(static_cast<int>(std::max<Index>(1, ceil_div(a.entries, entries)))),
        first_rows(launch.workspace<int>(count + 1), count + 1),
        carries(launch.workspace<T>(count), count) {}

  // For tile = 0 to count: the first row that starts in it or later.
  STUDY_HOST_DEVICE void find_first_row(int tile) const {
    int low = tile == count ? a.rows : 0;
    for (int high = a.rows; low < high;) {
      const int middle = low + (high - low) / 2;
      if (a.offsets(middle) < tile * entries) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    first_rows(tile) = low;
  }
};

template <class T, int group>
class SpmvTile {
  static constexpr int groups = spmv_threads * groups_per_thread;
  static constexpr int entries = groups * group;

 public:
  // load(group) reads a group of the matrix, which will not be read again.
  template <class Tiling, class Load>
  STUDY_HOST_DEVICE void multiply(const Tiling& p, int tile, int thread, const Load& load) {
    const int first = tile * entries;
    Group<int, group> indices[groups_per_thread];
    Group<T, group> values[groups_per_thread];
    // One branch around all of the loads keeps them in flight together.
    if (first + entries <= p.a.entries) {
      STUDY_UNROLL
      for (int g = 0; g < groups_per_thread; ++g) {
        const Index at = Index{tile} * groups + thread + g * spmv_threads;
        indices[g] = load(p.index_groups(at));
        values[g] = load(p.value_groups(at));
      }
    } else {
      STUDY_UNROLL
      for (int g = 0; g < groups_per_thread; ++g) {
        STUDY_UNROLL
        for (int i = 0; i < group; ++i) {
          const int entry = first + (g * spmv_threads + thread) * group + i;
          indices[g].items[i] = entry < p.a.entries ? p.a.indices(entry) : 0;
          values[g].items[i] = entry < p.a.entries ? p.a.values(entry) : T{};
        }
      }
    }
    STUDY_UNROLL
    for (int g = 0; g < groups_per_thread; ++g) {
      STUDY_UNROLL
      for (int i = 0; i < group; ++i) values[g].items[i] *= p.x(indices[g].items[i]);
    }
    STUDY_UNROLL
    for (int g = 0; g < groups_per_thread; ++g) {
      T sum = 0;
      STUDY_UNROLL
      for (int i = 0; i < group; ++i)
        sum += products_[i][g * spmv_threads + thread] = values[g].items[i];
      sums_[g * spmv_threads + thread] = sum;
    }
  }

  // Sums each row that starts in the tile. The part of an earlier row becomes the tile's carry.
  template <class Tiling>
  STUDY_HOST_DEVICE void sum_rows(const Tiling& p, int tile, int thread) const {
    const int first = tile * entries;
    const int own = p.first_rows(tile);
    const int last = p.first_rows(tile + 1);
    for (int row = (tile == 0 ? own : own - 1) + thread; row < last; row += spmv_threads) {
      const int end = p.a.offsets(row + 1) - first;
      const T sum =
          sum_between(row < own ? 0 : p.a.offsets(row) - first, end < entries ? end : entries);
      (row < own ? p.carries(tile) : p.y(row)) = sum;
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
