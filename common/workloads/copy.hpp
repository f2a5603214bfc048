// c[i] = a[i]
#pragma once

#include "common/advice.hpp"
#include "common/registry.hpp"

namespace study {

template <class T>
struct Copy {
  using Value = T;

  static Workload describe() {
    return {.name = "copy",
            .title = "array copy",
            .summary = "STREAM's copy: packing a halo, or saving the last time step",
            .gpu_sizes = {{1 << 27}},
            .host_sizes = {{1 << 21}},
            .types = {Type::f64},
            .form = Form::flat_loop,
            .rules = {advice::loop_in_teams()}};
  }

  Index n;
  const T* a;
  T* c;

  explicit Copy(Setup& setup)
      : n(setup.size[0]),
        a(setup.input<T>("a", n, setup.uniform(1, 2))),
        c(setup.output<T>("c", n)) {
    setup.expect("c", {});
    setup.should_reach_ceiling = true;
    setup.cost = {.bytes = 2.0 * sizeof(T) * n};
  }

  template <class Real>
  void solve() const {
    for_each_index(n, [this](Index i) { c[i] = a[i]; });
  }
};

}  // namespace study
