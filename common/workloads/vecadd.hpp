// c[i] = a[i] + b[i]
#pragma once

#include "common/advice.hpp"
#include "common/registry.hpp"

namespace study {

template <class T>
struct VecAdd {
  using Value = T;

  static Workload describe() {
    return {.name = "vecadd",
            .title = "vector addition",
            .summary = "c = a + b: any loop that streams a few arrays",
            .gpu_sizes = {{1 << 28}},
            .host_sizes = {{1 << 22}},
            .form = Form::flat_loop,
            .rules = {advice::loop_in_teams()}};
  }

  Index n;
  const T* a;
  const T* b;
  T* c;

  explicit VecAdd(Setup& setup)
      : n(setup.size[0]),
        a(setup.input<T>("a", n, setup.uniform(1, 2))),
        b(setup.input<T>("b", n, setup.uniform(1, 2))),
        c(setup.output<T>("c", n)) {
    // One rounding in the sum, and one in storing the reference.
    setup.expect("c", {.relative = 2 * roundoff<T>});
    setup.should_reach_ceiling = true;
    setup.cost = {.bytes = 3.0 * sizeof(T) * n, .flops = 1.0 * n};
  }

  template <class Real>
  void solve() const {
    for_each_index(n, [this](Index i) { c[i] = static_cast<T>(Real{a[i]} + Real{b[i]}); });
  }
};

}  // namespace study
