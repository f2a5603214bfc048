// A sparse product with a row for each thread. A block first brings its rows' entries to shared
// memory in one contiguous run, so that only x is gathered. Each model brings that copy.
#pragma once

#include <algorithm>
#include <cstddef>

#include "common/architecture.hpp"
#include "common/workloads/spmv.hpp"

namespace study {

inline std::vector<Block> staged_row_blocks() { return {{64}, {128}}; }

constexpr int most_staged_entries = 3840;  // in f64, what fits in 48 KiB beside a team's own

// Shared memory allows few blocks anyway, so these bounds leave a thread the registers to keep its
// loads in flight.
constexpr int largest_staged_block = 128;
template <class T>
constexpr int staged_blocks_per_multiprocessor =
    resident_blocks(4, largest_staged_block, most_staged_entries*(sizeof(T) + sizeof(int)));

template <class Model, class T>
struct StagedRows {
  static constexpr int line = 32;  // entries, so that each copy starts on 128 bytes

  ArrayOf<Model, const int*> offsets;
  Packed<Model, const int*> indices;
  Packed<Model, const T*> values;
  ArrayOf<Model, const T*> x;
  ArrayOf<Model, T*> y;
  int rows;
  int capacity;  // for rows of the mean length; longer ones take several turns

  StagedRows(const SpMV<T>& p, int threads)
      : offsets(p.a.offsets, p.a.rows + 1),
        indices(p.a.indices, p.a.entries),
        values(p.a.values, p.a.entries),
        x(p.x, p.a.columns),
        y(p.y, p.a.rows),
        rows(p.a.rows),
        capacity(static_cast<int>(
            std::min<Index>(round_up(ceil_div(p.a.entries, p.a.rows) * threads + line, line),
                            most_staged_entries))) {}

  std::size_t shared_bytes() const { return capacity * (sizeof(T) + sizeof(int)); }

  // stage(first, count) copies those entries to `staged_values` and `staged_indices`, and ends with
  // a barrier.
  template <class Stage, class Barrier>
  STUDY_HOST_DEVICE void multiply(int block, int threads, int thread, const T* staged_values,
                                  const int* staged_indices, const Stage& stage,
                                  const Barrier& barrier) const {
    const auto start_of = [&](int row) { return offsets(row < rows ? row : rows); };
    const int row = block * threads + thread;
    const int last = start_of((block + 1) * threads);
    const int begin = start_of(row);
    const int end = start_of(row + 1);
    T sum = 0;
    for (int first = start_of(block * threads) / line * line; first < last; first += capacity) {
      const int count = last - first < capacity ? last - first : capacity;
      stage(first, count);
      sum += sum_between(staged_values, staged_indices, begin > first ? begin - first : 0,
                         end - first < count ? end - first : count);
      if (first + capacity < last) barrier();
    }
    if (row < rows) y(row) = sum;
  }

 private:
  STUDY_HOST_DEVICE T sum_between(const T* staged_values, const int* staged_indices, int begin,
                                  int end) const {
    constexpr int in_flight = 16;
    T sum = 0;
    for (; begin < end; begin += in_flight) {
      T gathered[in_flight];
      STUDY_UNROLL
      for (int i = 0; i < in_flight; ++i)
        gathered[i] = begin + i < end ? x(staged_indices[begin + i]) : T{};
      STUDY_UNROLL
      for (int i = 0; i < in_flight; ++i) {
        if (begin + i < end) sum += staged_values[begin + i] * gathered[i];
      }
    }
    return sum;
  }
};

}  // namespace study
