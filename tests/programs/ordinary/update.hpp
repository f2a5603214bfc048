// z = 2 x + y, for one kernel launched in every style. All are variants of one case, so that their
// times can be compared round by round.
#pragma once

#include <study/workload.hpp>

template <class T>
struct Update {
  using Value = T;

  static study::Workload describe() {
    return {.name = "styles", .gpu_sizes = {{1 << 26}}, .host_sizes = {{1000}}};
  }

  int n;
  const T* x;
  const T* y;
  T* z;

  explicit Update(study::Setup& setup)
      : n(study::checked_int(setup.size[0])),
        x(setup.input<T>("x", n, setup.uniform(1, 2))),
        y(setup.input<T>("y", n, setup.uniform(1, 2))),
        z(setup.output<T>("z", n)) {
    setup.expect("z", {.relative = 2 * study::roundoff<T>});
    setup.cost = {.bytes = 3.0 * sizeof(T) * n};
  }

  template <class Real>
  void solve() const {
    study::for_each_index(n, [this](auto i) { z[i] = static_cast<T>(2 * Real{x[i]} + y[i]); });
  }
};
