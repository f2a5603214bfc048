// C[i][j] = sum over l of A[i][l] B[l][j], all row-major. A is M x K, and B is K x N.
#pragma once

#include <algorithm>
#include <vector>

#include "common/advice.hpp"
#include "common/registry.hpp"

namespace study {

inline std::vector<Block> matmul_blocks() {
  return {{16, 16}, {32, 8}, {32, 32}, {8, 32}, {2, 128}};
}
inline std::vector<Block> matmul_tiles() { return {{16, 16}, {32, 32}}; }

// Calls use(side) with the side of a square tile as a compile-time constant.
template <class Use>
Work with_square_tile(Block tile, const Use& use) {
  if (tile == Block{16, 16} || tile.automatic()) return use(std::integral_constant<int, 16>{});
  if (tile == Block{32, 32}) return use(std::integral_constant<int, 32>{});
  throw Unsupported("its tile is 16x16 or 32x32");
}

template <class T>
struct MatMul {
  using Value = T;

  static Workload describe() {
    return {.name = "matmul",
            .title = "dense matrix product",
            .summary = "C = A B: bound by arithmetic when square, and by memory when tall",
            .size_format = "MxKxN",
            .gpu_sizes = {{4096, 4096, 4096}, {100000, 100, 2}},
            .host_sizes = {{256, 256, 256}, {20000, 100, 2}},
            .types = {Type::f32, Type::f64},
            .ceiling = Ceiling::read,
            .compute_bound = true,
            .rules = {advice::choose_tiles()}};
  }

  Index m;
  Index k;
  Index n;
  const T* a;
  const T* b;
  T* c;

  explicit MatMul(Setup& setup)
      : m(setup.size[0]),
        k(setup.size[1]),
        n(setup.size[2]),
        a(setup.input<T>("a", m * k, entries(setup))),
        b(setup.input<T>("b", k * n, entries(setup))),
        c(setup.output<T>("c", m * n)) {
    // With mixed signs a partial sum is about sqrt(K), and its K roundings add up like a random
    // walk: about K roundoffs in all. One missing product, or TF32 inputs, is far outside that.
    setup.expect("c", {.absolute = 8.0 * k * roundoff<T>});
    setup.cost = {.bytes = sizeof(T) * (1.0 * m * k + 1.0 * k * n + 1.0 * m * n),
                  .flops = 2.0 * m * k * n};
  }

  // The entries have 20 bits, so double is exact for either type, and far faster than long double.
  template <class Real>
  void solve() const {
    using Sum = std::conditional_t<std::is_same_v<Real, float>, float, double>;
    constexpr Index rows = 16;
    constexpr Index columns = 256;
    const Index across = ceil_div(n, columns);
    for_each_chunk(ceil_div(m, rows) * across, rows * k * std::min(n, columns),
                   [=, this](Index first, Index last) {
                     for (Index tile = first; tile < last; ++tile) {
                       const Index i = tile / across * rows;
                       const Index j = tile % across * columns;
                       solve_tile<Sum>(i, std::min(rows, m - i), j, std::min(columns, n - j));
                     }
                   });
  }

 private:
  static auto entries(Setup& setup) {
    return [source = setup.random()](Index i) {
      return static_cast<double>(source.below(1 << 20, i)) * 0x1p-19 - 1;
    };
  }

  template <class Sum>
  void solve_tile(Index top, Index rows, Index left, Index columns) const {
    std::vector<Sum> sums(rows * columns);
    std::vector<Sum> b_row(columns);
    for (Index l = 0; l < k; ++l) {
      std::copy_n(b + l * n + left, columns, b_row.begin());
      for (Index i = 0; i < rows; ++i) {
        const Sum factor = a[(top + i) * k + l];
        for (Index j = 0; j < columns; ++j) sums[i * columns + j] += factor * b_row[j];
      }
    }
    for (Index i = 0; i < rows; ++i)
      std::copy_n(&sums[i * columns], columns, c + (top + i) * n + left);
  }
};

}  // namespace study
