// out[i] = in[0] + ... + in[i]
#pragma once

#include "common/exact_values.hpp"
#include "common/registry.hpp"

namespace study {

template <class T>
struct Scan {
  using Value = T;

  static Workload describe() {
    return {.name = "scan",
            .title = "prefix sum",
            .summary = "an inclusive prefix sum: compacting particles, or building row offsets",
            .gpu_sizes = {{1 << 27}},
            .host_sizes = {{1 << 20}},
            .types = {Type::f64},
            .form = Form::scan};
  }

  Index n;
  const T* in;
  T* out;

  explicit Scan(Setup& setup)
      : n(setup.size[0]),
        in(setup.input<T>("in", n, exact_terms<T>(setup, n))),
        out(setup.output<T>("out", n)) {
    setup.expect("out", {});
    setup.cost = {.bytes = 2.0 * sizeof(T) * n, .flops = 1.0 * n};
  }

  template <class Real>
  void solve() const {
    Real sum = 0;
    for (Index i = 0; i < n; ++i) out[i] = static_cast<T>(sum += in[i]);
  }
};

}  // namespace study
