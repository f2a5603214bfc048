// a[i] = b[i] + scalar c[i]
#pragma once

#include "common/advice.hpp"
#include "common/registry.hpp"

namespace study {

template <class T>
struct Triad {
  using Value = T;
  static constexpr T scalar = 0.4;

  static Workload describe() {
    return {.name = "triad",
            .title = "STREAM triad",
            .summary = "STREAM's triad: the vector updates of any solver",
            .gpu_sizes = {{1 << 27}},
            .host_sizes = {{1 << 21}},
            .types = {Type::f64},
            .form = Form::flat_loop,
            .rules = {{advice::count_in_32_bits, "range-i64", "range-i32"},
                      advice::loop_in_teams(),
                      {.advice = "Set a StaticBatchSize",
                       .before = "range-i64",
                       .after = "range-batched",
                       .may_be_absent = true}}};
  }

  Index n;
  const T* b;
  const T* c;
  T* a;

  explicit Triad(Setup& setup)
      : n(setup.size[0]),
        b(setup.input<T>("b", n, setup.uniform(1, 2))),
        c(setup.input<T>("c", n, setup.uniform(1, 2))),
        a(setup.output<T>("a", n)) {
    // The product, the sum and the stored reference each round once.
    setup.expect("a", {.relative = 3 * roundoff<T>});
    setup.should_reach_ceiling = true;
    setup.cost = {.bytes = 3.0 * sizeof(T) * n, .flops = 2.0 * n};
  }

  template <class Real>
  void solve() const {
    for_each_index(
        n, [this](Index i) { a[i] = static_cast<T>(Real{b[i]} + Real{scalar} * Real{c[i]}); });
  }
};

}  // namespace study
