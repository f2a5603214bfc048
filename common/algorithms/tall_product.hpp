// One thread's part in a product with very few columns, which is bound by reading A.
#pragma once

#include <type_traits>

#include "common/architecture.hpp"
#include "common/arrays.hpp"
#include "common/workloads/matmul.hpp"

namespace study {

constexpr int most_tall_columns = 4;
constexpr int threads_per_tall_row = 4;
constexpr int tall_rows_per_block = 32;
constexpr int tall_block_threads = threads_per_tall_row * tall_rows_per_block;

// Its rows must be whole packs, and so many that four threads for each fill the GPU.
template <class T>
bool is_tall(const MatMul<T>& p, const Launch& launch) {
  return p.n <= most_tall_columns && p.k % Pack<T>::size == 0 && fits_int(p.k) &&
         p.m * threads_per_tall_row >= Index{launch.multiprocessors} * 1024;
}

// The column is the first index. B is flat, since its rows are shorter than a pack.
template <class Model, class T>
struct TallMatrices {
  Packed<Model, const T**> a;
  Packed<Model, const T*> b;
  ArrayOf<Model, T*> c;
  Index m;
  Index k;

  explicit TallMatrices(const MatMul<T>& p)
      : a(p.a, p.k, p.m), b(p.b, p.k * p.n), c(p.c, p.m * p.n), m(p.m), k(p.k) {}
};

template <class T, int n>
struct RowSums {
  T values[n]{};
};

// As many blocks as fit without spilling registers, with room for each thread's sums in shared
// memory.
template <class T, int n>
constexpr int tall_blocks_per_multiprocessor = resident_blocks(
    sizeof(T) * n <= 8 ? 8 : 6, tall_block_threads, tall_block_threads * sizeof(RowSums<T, n>));

// What thread `part` of a row's threads adds to that row of C.
template <int n, class Model, class T>
STUDY_HOST_DEVICE RowSums<T, n> partial_row(const TallMatrices<Model, T>& p, Index row, int part) {
  constexpr int lanes = Pack<T>::size;
  constexpr int in_flight = 7;
  RowSums<T, n> sums;
  const auto packs = static_cast<int>(p.k / lanes);
  for (int first = part; first < packs; first += in_flight * threads_per_tall_row) {
    Pack<T> from_a[in_flight]{};
    STUDY_UNROLL
    for (int i = 0; i < in_flight; ++i) {
      const int pack = first + i * threads_per_tall_row;
      if (pack < packs) from_a[i] = p.a.packs(pack, row);
    }
    STUDY_UNROLL
    for (int i = 0; i < in_flight; ++i) {
      const int pack = first + i * threads_per_tall_row;
      if (pack >= packs) break;
      // The `lanes` rows of B that meet this pack of A are n whole packs.
      Pack<T> from_b[n];
      for (int j = 0; j < n; ++j) from_b[j] = p.b.packs(Index{pack} * n + j);
      for (int e = 0; e < lanes * n; ++e)
        sums.values[e % n] += from_a[i][e / n] * from_b[e / lanes][e % lanes];
    }
  }
  return sums;
}

// Calls use(n) with a column count up to most_tall_columns as a compile-time constant.
template <int n = 1, class Use>
Work with_column_count(Index columns, const Use& use) {
  if constexpr (n < most_tall_columns) {
    if (columns > n) return with_column_count<n + 1>(columns, use);
  }
  return use(std::integral_constant<int, n>{});
}

}  // namespace study
