// The problem that both models solve: z = 2 x + y. Put yours in its place.
#pragma once

#include <study/workload.hpp>

template <class T>
struct Problem {
  using Value = T;

  static study::Workload describe() {
    return {.name = "starter",
            .summary = "z = 2 x + y",
            .gpu_sizes = {{1 << 27}},
            .host_sizes = {{1 << 20}}};
  }

  study::Index n;
  const T* x;
  const T* y;
  T* z;

  // Only declares: the harness allocates, fills and checks the buffers.
  explicit Problem(study::Setup& setup)
      : n(setup.size[0]),
        x(setup.input<T>("x", n, setup.uniform(1, 2))),
        y(setup.input<T>("y", n, setup.uniform(1, 2))),
        z(setup.output<T>("z", n)) {
    setup.expect("z", {.relative = 2 * study::roundoff<T>});
    setup.cost = {.bytes = 3.0 * sizeof(T) * n, .flops = 2.0 * n};
  }

  // The reference, on the CPU. Real is wider than T.
  template <class Real>
  void solve() const {
    study::for_each_index(n, [this](auto i) { z[i] = static_cast<T>(2 * Real{x[i]} + y[i]); });
  }
};
