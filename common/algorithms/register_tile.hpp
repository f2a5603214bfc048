// One thread's part in a register-tiled matrix product. It is plain C++, so both models run the
// same arithmetic; each brings its own launch, shared memory and barriers.
#pragma once

#include "common/architecture.hpp"
#include "common/arrays.hpp"
#include "common/workloads/matmul.hpp"

namespace study {

// 16 x 16 threads compute a tile of C, a slab of `depth` along K at a time.
template <class T>
struct TileShape {
  static constexpr int lanes = Pack<T>::size;
  static constexpr int side = 16;
  static constexpr int threads = side * side;
  static constexpr int row_packs = 2;  // of a thread
  static constexpr int column_packs = 2;
  static constexpr int rows = side * row_packs * lanes;
  static constexpr int columns = side * column_packs * lanes;
  static constexpr int depth = 16;

  static bool divides(const MatMul<T>& p) {
    return p.m % rows == 0 && p.n % columns == 0 && p.k % depth == 0;
  }
  static Index count(const MatMul<T>& p) { return ceil_div(p.m, rows) * ceil_div(p.n, columns); }
};

// A slab in shared memory. A is stored transposed, padded so that its stores miss each other's
// banks.
template <class T>
struct Slab {
  using Shape = TileShape<T>;
  Pack<T> a[Shape::depth][Shape::rows / Shape::lanes + 1];
  Pack<T> b[Shape::depth][Shape::columns / Shape::lanes];
};

template <class T>
constexpr int tile_blocks_per_multiprocessor = resident_blocks(2, TileShape<T>::threads,
                                                               2 * sizeof(Slab<T>));

// The matrices are row-major, so the column is the first index.
template <class Model, class T>
struct Matrices {
  Packed<Model, const T**> a;
  Packed<Model, const T**> b;
  Packed<Model, T**> c;
  Index m;
  Index k;
  Index n;

  explicit Matrices(const MatMul<T>& p)
      : a(p.a, p.k, p.m), b(p.b, p.n, p.k), c(p.c, p.n, p.m), m(p.m), k(p.k), n(p.n) {}
};

// `whole` promises that the tiles divide the matrices, which removes every bounds check.
template <class Model, class T, bool whole>
class RegisterTile {
  using Shape = TileShape<T>;
  static constexpr int lanes = Shape::lanes;
  static constexpr int a_packs_across = Shape::depth / lanes;
  static constexpr int b_packs_across = Shape::columns / lanes;
  static constexpr int a_rows_at_once = Shape::threads / a_packs_across;
  static constexpr int b_rows_at_once = Shape::threads / b_packs_across;
  static constexpr int a_loads = Shape::rows / a_rows_at_once;
  static constexpr int b_loads = Shape::depth / b_rows_at_once;

 public:
  STUDY_HOST_DEVICE void start(const Matrices<Model, T>& p, unsigned tile, unsigned thread) {
    const auto across = static_cast<unsigned>(ceil_div(p.n, Shape::columns));
    top_ = Index{tile / across} * Shape::rows;
    left_ = Index{tile % across} * Shape::columns;
    thread_ = thread;
  }

  // Global memory to registers, for the slab that starts at `first` along K.
  STUDY_HOST_DEVICE void fetch(const Matrices<Model, T>& p, unsigned first) {
    STUDY_UNROLL
    for (int i = 0; i < a_loads; ++i) {
      fetched_a_[i] =
          load(p.a, Index{first / lanes} + a_pack(), top_ + a_row() + i * a_rows_at_once, p.k, p.m);
    }
    STUDY_UNROLL
    for (int i = 0; i < b_loads; ++i) {
      fetched_b_[i] = load(p.b, left_ / lanes + b_pack(),
                           Index{first} + b_row() + i * b_rows_at_once, p.n, p.k);
    }
  }

  STUDY_HOST_DEVICE void stage(Slab<T>& slab) const {
    STUDY_UNROLL
    for (int i = 0; i < a_loads; ++i) {
      STUDY_UNROLL
      for (int l = 0; l < lanes; ++l) {
        reinterpret_cast<T*>(slab.a[a_pack() * lanes + l])[a_row() + i * a_rows_at_once] =
            fetched_a_[i][l];
      }
    }
    STUDY_UNROLL
    for (int i = 0; i < b_loads; ++i)
      slab.b[b_row() + i * b_rows_at_once][b_pack()] = fetched_b_[i];
  }

  STUDY_HOST_DEVICE void multiply(const Slab<T>& slab) {
    STUDY_UNROLL
    for (int l = 0; l < Shape::depth; ++l) {
      Pack<T> a[Shape::row_packs];
      Pack<T> b[Shape::column_packs];
      STUDY_UNROLL
      for (int i = 0; i < Shape::row_packs; ++i) a[i] = slab.a[l][i * Shape::side + y()];
      STUDY_UNROLL
      for (int j = 0; j < Shape::column_packs; ++j) b[j] = slab.b[l][j * Shape::side + x()];
      STUDY_UNROLL
      for (int i = 0; i < Shape::row_packs * lanes; ++i) {
        STUDY_UNROLL
        for (int j = 0; j < Shape::column_packs * lanes; ++j) {
          sums_[i][j / lanes][j % lanes] += a[i / lanes][i % lanes] * b[j / lanes][j % lanes];
        }
      }
    }
  }

  STUDY_HOST_DEVICE void store(const Matrices<Model, T>& p) const {
    STUDY_UNROLL
    for (int i = 0; i < Shape::row_packs * lanes; ++i) {
      const Index row = top_ + (i / lanes * Shape::side + y()) * lanes + i % lanes;
      STUDY_UNROLL
      for (int j = 0; j < Shape::column_packs; ++j) {
        const Index column = left_ + (j * Shape::side + x()) * lanes;
        if constexpr (whole) {
          p.c.packs(column / lanes, row) = sums_[i][j];
        } else {
          STUDY_UNROLL
          for (int l = 0; l < lanes; ++l) {
            if (row < p.m && column + l < p.n) p.c(column + l, row) = sums_[i][j][l];
          }
        }
      }
    }
  }

 private:
  // A warp is 8 threads wide and 4 high, so that it reads few distinct words of either operand.
  STUDY_HOST_DEVICE int x() const { return thread_ / 32 % 2 * 8 + thread_ % 8; }
  STUDY_HOST_DEVICE int y() const { return thread_ / 64 * 4 + thread_ % 32 / 8; }

  STUDY_HOST_DEVICE int a_row() const { return thread_ / a_packs_across; }
  STUDY_HOST_DEVICE int a_pack() const { return thread_ % a_packs_across; }
  STUDY_HOST_DEVICE int b_row() const { return thread_ / b_packs_across; }
  STUDY_HOST_DEVICE int b_pack() const { return thread_ % b_packs_across; }

  // Beyond the matrix's columns and rows it gives zeros.
  STUDY_HOST_DEVICE static Pack<T> load(const Packed<Model, const T**>& matrix, Index pack,
                                        Index row, Index columns, Index rows) {
    Pack<T> loaded;
    if constexpr (whole) {
      loaded = matrix.packs(pack, row);
    } else {
      STUDY_UNROLL
      for (int l = 0; l < lanes; ++l)
        loaded[l] = row < rows && l < columns - pack * lanes ? matrix(pack * lanes + l, row) : T{};
    }
    return loaded;
  }

  Index top_ = 0;
  Index left_ = 0;
  unsigned thread_ = 0;
  Pack<T> fetched_a_[a_loads]{};
  Pack<T> fetched_b_[b_loads]{};
  Pack<T> sums_[Shape::row_packs * lanes][Shape::column_packs]{};
};

}  // namespace study
