// result = sum of a[i] b[i], left in the memory that the arrays are in.
#pragma once

#include "common/advice.hpp"
#include "common/exact_values.hpp"
#include "common/registry.hpp"

namespace study {

template <class T>
struct Dot {
  using Value = T;

  static Workload describe() {
    return {.name = "dot",
            .title = "dot product",
            .summary = "a dot product: the norms and convergence tests of any solver",
            .gpu_sizes = {{1 << 27}},
            .host_sizes = {{1 << 22}},
            .types = {Type::f32, Type::f64},
            .ceiling = Ceiling::read,
            .form = Form::flat_reduction,
            .rules = {{advice::reduce_in_teams, "range", "team"}}};
  }

  Index n;
  const T* a;
  const T* b;
  T* result;

  explicit Dot(Setup& setup)
      : n(setup.size[0]),
        a(setup.input<T>("a", n, exact_factors<T>(setup, n))),
        b(setup.input<T>("b", n, exact_factors<T>(setup, n))),
        result(setup.output<T>("result", 1)) {
    setup.expect("result", {});
    setup.should_reach_ceiling = true;
    setup.cost = {.bytes = 2.0 * sizeof(T) * n, .flops = 2.0 * n};
  }

  template <class Real>
  void solve() const {
    *result =
        static_cast<T>(sum_over<Real>(n, [this](Index i) { return Real{a[i]} * Real{b[i]}; }));
  }
};

}  // namespace study
