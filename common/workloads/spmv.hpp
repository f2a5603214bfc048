// y = A x, with A in compressed rows.
#pragma once

#include "common/advice.hpp"
#include "common/csr.hpp"
#include "common/exact_values.hpp"
#include "common/registry.hpp"

namespace study {

// x is the threads that work on one row, and y the rows in a block. In Kokkos they are the vector
// length and the team size.
inline std::vector<Block> spmv_blocks() {
  return {{8, 32}, {2, 128}, {4, 64}, {16, 16}, {32, 8}, {4, 32}, {8, 64}};
}

inline void require_lanes(Block block) {
  if (block.x > 32 || (block.x & (block.x - 1)) != 0) {
    throw Unsupported("its block is LANESxROWS, with a power of two up to 32 for the lanes");
  }
}

template <class T>
struct SpMV {
  using Value = T;

  static Workload describe() {
    return {
        .name = "spmv",
        .title = "sparse matrix-vector product",
        .summary = "a sparse matrix times a vector: unstructured meshes and graphs",
        .size_format = "ROWS",
        .gpu_sizes = {{1 << 21}},
        .host_sizes = {{1 << 16}},
        .types = {Type::f64},
        .inputs = {"27-point", "power-law"},
        .takes_matrix = true,
        .ceiling = Ceiling::read,
        .rules = {{"Try a lower occupancy in a kernel that gathers", "range", "range-occupancy"},
                  {advice::count_in_32_bits, "range-i64", "range", "narrow-indices"},
                  {.advice = advice::mark_restrict,
                   .before = "range",
                   .after = "range-restrict",
                   .example = "restrict",
                   .uses_memory_traits = true},
                  {.advice = "Mark Views RandomAccess",
                   .before = "range",
                   .after = "range-random-access",
                   .example = "random-access",
                   .uses_memory_traits = true}}};
  }

  Csr<T> a;
  const T* x;
  T* y;

  explicit SpMV(Setup& setup)
      : a(setup, matrix(setup)),
        x(setup.matrix ? setup.input<T>("x", a.columns, setup.uniform(1, 2))
                       : setup.input<T>("x", a.columns, factors(setup))),
        y(setup.output<T>("y", a.rows)) {
    if (setup.matrix) {
      setup.input<T>("row scale", a.rows, row_scale(setup.matrix));
      setup.expect("y", {.absolute = std::numeric_limits<T>::min(), .scaled = 1}, "row scale");
    } else {
      setup.expect("y", {});
    }
    setup.should_reach_ceiling = setup.input_name == "27-point" && !setup.matrix;
    setup.cost = {.bytes = a.bytes() + sizeof(T) * (1.0 * a.columns + a.rows),
                  .flops = 2.0 * a.entries};
  }

  template <class Real>
  void solve() const {
    for_each_chunk(a.rows, 1 + a.entries / a.rows, [this](Index first, Index last) {
      for (Index row = first; row < last; ++row)
        y[row] = static_cast<T>(a.template row_times<Real>(row, x));
    });
  }

 private:
  static auto factors(Setup& setup) { return exact_factors<T>(setup, longest_power_law_row); }

  static MatrixRows matrix(Setup& setup) {
    if (setup.matrix) return stored_matrix(setup.matrix);
    const EntryValue value = factors(setup);
    return setup.input_name == "power-law" ? power_law_matrix(setup.size[0], setup.random(), value)
                                           : twenty_seven_point_matrix(setup.size[0], value);
  }

  // A user's rows can differ by many orders of magnitude, so each gets its own bound: a rounding
  // for each entry, of the sum of the products' sizes. The cap keeps very long rows checked.
  static auto row_scale(const std::shared_ptr<const SparseMatrix>& matrix) {
    return [matrix](Index row) {
      const int first = matrix->offsets[row];
      const int last = matrix->offsets[row + 1];
      double sum = 0;
      for (int i = first; i < last; ++i) sum += 2 * std::abs(matrix->values[i]);
      return sum * std::min((last - first + 1) * roundoff<T>, 1e-2);
    };
  }
};

}  // namespace study
