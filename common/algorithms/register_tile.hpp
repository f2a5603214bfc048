// One thread's part in a register-tiled product that its tiles divide, so that it loads whole packs
// and checks no bounds. Each model brings its own launch, shared memory and barriers.
#pragma once

#include <type_traits>

#include "common/algorithms/product_plan.hpp"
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

  // The tiles must divide the matrices, fill the GPU evenly, and count their packs in an int.
  static bool suits(const MatMul<T>& p, const Launch& launch, int resident) {
    return p.m % rows == 0 && p.n % columns == 0 && p.k % depth == 0 &&
           fits_int(std::max(p.m, p.n) * (p.k + 2 * depth) / lanes) &&
           share_tiles<TileShape>(p, launch, resident).parts == 1;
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
struct Operand {
  ArrayOf<Model, const T**> elements;
  ArrayOf<Model, const Pack<T>*> packs;  // row after row; only for rows of whole packs
  int packs_in_row;

  STUDY_HOST_DEVICE Operand(const T* data, Index columns, Index rows)
      : elements(data, columns, rows),
        packs(as_packs(data), columns / Pack<T>::size * rows),
        packs_in_row(static_cast<int>(columns / Pack<T>::size)) {}
};

template <class Model, class T>
struct Matrices {
  Operand<Model, T> a;
  Operand<Model, T> b;
  ArrayOf<Model, T**> c;
  Index m;
  Index k;
  Index n;

  STUDY_HOST_DEVICE explicit Matrices(const MatMul<T>& p)
      : a(p.a, p.k, p.m), b(p.b, p.n, p.k), c(p.c, p.n, p.m), m(p.m), k(p.k), n(p.n) {}
};

// A cursor is a thread's place in a matrix, which moves along K. Its column is the start of a pack.
// With Views it has one 32-bit index. With two, nvcc 13.0 gives the sums registers whose banks
// conflict.
template <class Model, class T>
class PackCursor {
  using Matrix = Operand<Model, T>;

 public:
  STUDY_HOST_DEVICE void start(const Matrix& matrix, Index pack, Index row) {
    at_ = static_cast<int>(row * matrix.packs_in_row + pack);
  }
  STUDY_HOST_DEVICE void move(const Matrix& matrix, int packs, int rows) {
    at_ += packs + rows * matrix.packs_in_row;
  }
  STUDY_HOST_DEVICE Pack<T> pack(const Matrix& matrix, int down) const {
    return matrix.packs(Index{at_} + down * matrix.packs_in_row);
  }

 private:
  int at_ = 0;
};

template <class T>
class PointerCursor {
  using Matrix = Operand<Pointers, T>;

 public:
  STUDY_HOST_DEVICE void start(const Matrix& matrix, Index pack, Index row) {
    at_ = matrix.elements.data() + row * matrix.elements.stride() + pack * Pack<T>::size;
  }
  STUDY_HOST_DEVICE void move(const Matrix& matrix, int packs, int rows) {
    at_ += rows * matrix.elements.stride() + packs * Pack<T>::size;
  }
  STUDY_HOST_DEVICE Pack<T> pack(const Matrix& matrix, int down) const {
    return *as_packs(at_ + down * matrix.elements.stride());
  }

 private:
  const T* at_ = nullptr;
};

template <class Model, class T>
using Cursor =
    std::conditional_t<std::is_same_v<Model, Pointers>, PointerCursor<T>, PackCursor<Model, T>>;

template <class Model, class T>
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
    next_a_.start(p.a, a_pack(), top_ + a_row());
    next_b_.start(p.b, left_ / lanes + b_pack(), b_row());
  }

  // Global memory to registers, for the next slab.
  STUDY_HOST_DEVICE void fetch(const Matrices<Model, T>& p) {
    STUDY_UNROLL
    for (int i = 0; i < a_loads; ++i) fetched_a_[i] = next_a_.pack(p.a, i * a_rows_at_once);
    STUDY_UNROLL
    for (int i = 0; i < b_loads; ++i) fetched_b_[i] = next_b_.pack(p.b, i * b_rows_at_once);
    next_a_.move(p.a, a_packs_across, 0);
    next_b_.move(p.b, 0, Shape::depth);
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
        // Storing whole packs would tie the sums to aligned registers, whose banks then conflict.
        STUDY_UNROLL
        for (int l = 0; l < lanes; ++l) p.c(column + l, row) = sums_[i][j][l];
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

  Index top_ = 0;
  Index left_ = 0;
  unsigned thread_ = 0;
  Cursor<Model, T> next_a_;
  Cursor<Model, T> next_b_;
  Pack<T> fetched_a_[a_loads]{};
  Pack<T> fetched_b_[b_loads]{};
  Pack<T> sums_[Shape::row_packs * lanes][Shape::column_packs]{};
};

}  // namespace study
