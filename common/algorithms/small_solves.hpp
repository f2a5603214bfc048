// Small solves whose matrices stay in registers. An order below the capacity is padded with rows of
// the identity.
#pragma once

#include "common/architecture.hpp"
#include "common/arrays.hpp"
#include "common/workloads/batched.hpp"

namespace study {

template <class Model, class T>
struct Systems {
  ArrayOf<Model, const T***> a;
  ArrayOf<Model, const T**> b;
  ArrayOf<Model, T**> x;
  Index count;
  int order;

  explicit Systems(const Batched<T>& p)
      : a(p.a, p.order, p.order, p.systems),
        b(p.b, p.order, p.systems),
        x(p.x, p.order, p.systems),
        count(p.systems),
        order(p.order) {}

  // One row of a padded system, with b last.
  template <int columns>
  STUDY_HOST_DEVICE void load_row(T (&row)[columns], int i, Index system) const {
    const bool exists = i < order && system < count;
    STUDY_UNROLL
    for (int j = 0; j < columns - 1; ++j)
      row[j] = exists && j < order ? a(i, j, system) : T(i == j);
    row[columns - 1] = exists ? b(i, system) : T{};
  }
};

// A thread solves a whole system.
template <class Model, class T, int capacity>
struct SolveInRegisters {
  Systems<Model, T> p;

  STUDY_HOST_DEVICE void operator()(Index system) const {
    T rows[capacity][capacity + 1];
    STUDY_UNROLL
    for (int i = 0; i < capacity; ++i) p.load_row(rows[i], i, system);
    solve_in_place(std::integral_constant<int, capacity>{},
                   [&](int i, int j) -> T& { return rows[i][j]; });
    STUDY_UNROLL
    for (int i = 0; i < capacity; ++i) {
      if (i < p.order) p.x(i, system) = rows[i][capacity];
    }
  }
};

constexpr int row_block_threads = 128;

// A thread holds one or two rows of a system, for Gauss-Jordan elimination. For each pivot, every
// thread calls share() and then, after a barrier, eliminate().
template <class T, int capacity>
class RowsOfSystem {
  static constexpr int lanes = Pack<T>::size;
  static constexpr int packs = capacity / lanes + 1;
  // Two rows halve the reads of pivot rows and the barriers, where the registers hold them.
  static constexpr int own_rows = capacity == 8 || capacity == 16 ? 2 : 1;
  static constexpr int threads = capacity / own_rows;  // of a system

 public:
  static constexpr int systems_per_block = row_block_threads / threads;

  // Under a TeamPolicy the smallest takes more registers than it needs. A larger one would spill.
  static constexpr int least_blocks = capacity <= 4 ? resident_blocks(12, row_block_threads) : 0;

  // Where the threads of a system share a pivot row. There are two, used in turn, so that one
  // barrier for each pivot is enough.
  struct Pivots {
    Pack<T> rows[2][systems_per_block][packs];
  };

  template <class Arrays>
  STUDY_HOST_DEVICE void load(const Arrays& p, Index block, unsigned thread) {
    STUDY_UNROLL
    for (int r = 0; r < own_rows; ++r) p.load_row(rows_[r], row(r, thread), system(block, thread));
  }

  STUDY_HOST_DEVICE void share(int pivot, Pivots& shared, unsigned thread) const {
    // After an early return, nvcc would index the rows by the thread, which puts them in memory.
    const bool has_it = row(pivot / threads, thread) == pivot;
    STUDY_UNROLL
    for (int pack = pivot / lanes; pack < packs; ++pack) {
      Pack<T> values{};
      STUDY_UNROLL
      for (int l = 0; l < lanes; ++l) {
        if (pack * lanes + l <= capacity) values[l] = rows_[pivot / threads][pack * lanes + l];
      }
      if (has_it) shared.rows[pivot % 2][thread / threads][pack] = values;
    }
  }

  STUDY_HOST_DEVICE void eliminate(int pivot, const Pivots& shared, unsigned thread) {
    const auto& pivot_row = shared.rows[pivot % 2][thread / threads];
    const Pack<T> first = pivot_row[pivot / lanes];
    const T inverse = 1 / first[pivot % lanes];
    T factors[own_rows];
    STUDY_UNROLL
    for (int r = 0; r < own_rows; ++r) {
      const bool is_pivot = r == pivot / threads && row(r, thread) == pivot;
      if (is_pivot) inverses_of_diagonal_[r] = inverse;
      factors[r] = is_pivot ? T{} : rows_[r][pivot] * inverse;
    }
    STUDY_UNROLL
    for (int pack = pivot / lanes; pack < packs; ++pack) {
      const Pack<T> values = pack == pivot / lanes ? first : pivot_row[pack];
      STUDY_UNROLL
      for (int i = 0; i < own_rows * lanes; ++i) {
        const int column = pack * lanes + i % lanes;
        if (column > pivot && column <= capacity)
          rows_[i / lanes][column] -= factors[i / lanes] * values[i % lanes];
      }
    }
  }

  template <class Arrays>
  STUDY_HOST_DEVICE void store(const Arrays& p, Index block, unsigned thread) const {
    STUDY_UNROLL
    for (int r = 0; r < own_rows; ++r) {
      if (row(r, thread) < p.order && system(block, thread) < p.count)
        p.x(row(r, thread), system(block, thread)) = rows_[r][capacity] * inverses_of_diagonal_[r];
    }
  }

 private:
  STUDY_HOST_DEVICE static int row(int own, unsigned thread) {
    return own * threads + static_cast<int>(thread % threads);
  }
  STUDY_HOST_DEVICE static Index system(Index block, unsigned thread) {
    return block * systems_per_block + thread / threads;
  }

  T rows_[own_rows][capacity + 1];
  T inverses_of_diagonal_[own_rows]{};
};

}  // namespace study
