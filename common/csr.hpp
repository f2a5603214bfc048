// A matrix in compressed rows, as buffers of a problem. Indices have 32 bits.
#pragma once

#include <algorithm>
#include <cmath>
#include <limits>
#include <vector>

#include "common/arrays.hpp"
#include "common/launch.hpp"
#include "common/problem.hpp"
#include "common/sparse_matrix.hpp"

namespace study {

template <class T>
struct Csr {
  int rows;
  int columns;
  int entries;
  const int* offsets;
  const int* indices;
  const T* values;

  Csr(Setup& setup, const MatrixRows& source)
      : rows(with_headroom(source.rows)),
        columns(with_headroom(source.columns)),
        entries(with_headroom(source.offset(rows))),
        offsets(setup.input<int>("offsets", rows + 1, source.offset)),
        indices(setup.filled_input<int>("indices", entries, copy_of<int>(source, &Entry::column))),
        values(setup.filled_input<T>("values", entries, copy_of<T>(source, &Entry::value))) {
    if (setup.matrix) require_in_range(*setup.matrix);
  }

  double bytes() const {
    return (sizeof(T) + sizeof(int)) * static_cast<double>(entries) + sizeof(int) * (rows + 1.0);
  }

  template <class Real = T>
  STUDY_HOST_DEVICE Real row_times(Index row, const T* x) const {
    Real sum = 0;
    for (int i = offsets[row]; i < offsets[row + 1]; ++i) sum += Real{values[i]} * x[indices[i]];
    return sum;
  }

 private:
  // A kernel's last block counts a little past the end.
  static int with_headroom(Index count) {
    if (!fits_int(count + (1 << 16))) {
      throw Unsupported("the matrix needs indices up to " + std::to_string(count) +
                        ", and they have 32 bits");
    }
    return static_cast<int>(count);
  }

  // Sums of products must stay finite too.
  static void require_in_range(const SparseMatrix& matrix) {
    const double limit =
        std::numeric_limits<T>::max() / (4.0 * static_cast<double>(matrix.columns));
    if (std::any_of(matrix.values.begin(), matrix.values.end(),
                    [limit](double value) { return std::abs(value) > limit; })) {
      throw Unsupported(matrix.name + " has values too large for this --type");
    }
  }

  template <class To, class Member>
  static auto copy_of(const MatrixRows& source, Member member) {
    return [=](To* data) {
      source.for_each([&](Index row, const std::vector<Entry>& row_entries) {
        To* next = data + source.offset(row);
        for (const Entry& entry : row_entries) *next++ = static_cast<To>(entry.*member);
      });
    };
  }
};

// The same matrix in one model's arrays.
template <class Model, class T>
struct CsrArrays {
  ArrayOf<Model, const int*> offsets;
  ArrayOf<Model, const int*> indices;
  ArrayOf<Model, const T*> values;
  int rows;
  int entries;

  explicit CsrArrays(const Csr<T>& a)
      : offsets(a.offsets, a.rows + 1),
        indices(a.indices, a.entries),
        values(a.values, a.entries),
        rows(a.rows),
        entries(a.entries) {}

  template <class Vector>
  STUDY_HOST_DEVICE T row_times(Index row, const Vector& x) const {
    T sum = 0;
    for (int i = offsets(row); i < offsets(row + 1); ++i) sum += values(i) * x(indices(i));
    return sum;
  }
};

}  // namespace study
