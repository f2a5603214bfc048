// Solves many small dense systems A x = b. Each matrix is stored whole, column by column. Its
// diagonal dominates, so elimination needs no pivoting.
#pragma once

#include <type_traits>

#include "common/registry.hpp"

namespace study {

constexpr int largest_order = 32;

// Gaussian elimination of one system. at(row, column) is its matrix, with b as column `order`,
// where x is left. With a constant order the loops unroll, and the matrix can stay in registers.
template <class Order, class At>
STUDY_HOST_DEVICE void solve_in_place(Order order, const At& at) {
  STUDY_UNROLL
  for (int k = 0; k < order; ++k) {
    const auto inverse = 1 / at(k, k);
    STUDY_UNROLL
    for (int j = k + 1; j <= order; ++j) at(k, j) *= inverse;
    STUDY_UNROLL
    for (int i = k + 1; i < order; ++i) {
      const auto factor = at(i, k);
      STUDY_UNROLL
      for (int j = k + 1; j <= order; ++j) at(i, j) -= factor * at(k, j);
    }
  }
  STUDY_UNROLL
  for (int k = order - 1; k > 0; --k) {
    STUDY_UNROLL
    for (int i = 0; i < k; ++i) at(i, order) -= at(i, k) * at(k, order);
  }
}

// Calls use(capacity) with the least power of two from 4 up that holds `order`, as a constant.
template <int most, int capacity = 4, class Use>
Work with_capacity(int order, const Use& use) {
  if (order <= capacity) return use(std::integral_constant<int, capacity>{});
  if constexpr (capacity < most) {
    return with_capacity<most, 2 * capacity>(order, use);
  } else {
    throw Unsupported("its registers hold an order of at most " + std::to_string(most));
  }
}

constexpr int largest_order_in_one_thread = 8;

template <class T>
struct Batched {
  using Value = T;

  static Workload describe() {
    return {.name = "batched",
            .title = "small dense solves",
            .summary = "many small dense solves: chemistry, or the blocks of a preconditioner",
            .size_format = "SYSTEMS",
            .gpu_sizes = {{1 << 19}},
            .host_sizes = {{1 << 12}},
            .types = {Type::f64},
            .ceiling = Ceiling::read,
            .compute_bound = true,
            .parameters = {{"order", "the unknowns of a system, at most 32", {4, 8, 16}}},
            .rules = {
                {"Size a thread's arrays at compile time", "range", "registers", "fixed-arrays"}}};
  }

  Index systems;
  int order;
  int steps;
  const T* a;  // (row, column, system)
  const T* b;  // (row, system)
  T* x;

  explicit Batched(Setup& setup)
      : systems(setup.size[0]),
        order(static_cast<int>(setup.param_within("order", 1, largest_order))),
        steps(setup.steps),
        a(setup.input<T>("a", systems * order * order, entries(setup, order))),
        b(setup.input<T>("b", systems * order, setup.uniform(order, 2 * order))),
        x(setup.output<T>("x", systems * order)) {
    // The backward error is at most 3 n roundoffs of |L| |U|, which dominance keeps within 2 |A|.
    // The condition number is at most 3, and no unknown is above 2.
    setup.expect("x", {.absolute = 36.0 * order * roundoff<T>});
    setup.cost = {.bytes = sizeof(T) * (order + 2.0) * order * systems,
                  .flops = (2.0 / 3 * order + 2) * order * order * systems};
  }

  template <class Real>
  void solve() const {
    for_each_chunk(systems, order * order * order, [this](Index first, Index last) {
      std::vector<Real> system(order * (order + 1));
      const auto at = [&](int i, int j) -> Real& { return system[j * order + i]; };
      for (Index s = first; s < last; ++s) {
        std::copy_n(a + s * order * order, order * order, system.begin());
        std::copy_n(b + s * order, order, &at(0, order));
        solve_in_place(order, at);
        std::copy_n(&at(0, order), order, x + s * order);
      }
    });
  }

 private:
  static auto entries(Setup& setup, int order) {
    return [order, entry = setup.uniform(-1, 1)](Index i) {
      const bool on_diagonal = i % (order * order) % (order + 1) == 0;
      return entry(i) + (on_diagonal ? 2 * order + 1 : 0);
    };
  }
};

}  // namespace study
