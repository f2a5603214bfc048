// data[i] = {0, 0, 0, 0}, for 16-byte elements.
#pragma once

#include "common/advice.hpp"
#include "common/pack.hpp"
#include "common/registry.hpp"

namespace study {

template <class T>
struct Clear {
  using Value = T;

  static Workload describe() {
    return {.name = "clear",
            .title = "zeroing an array",
            .summary = "zero a buffer of 16-byte elements: resetting an accumulator or a frame",
            .gpu_sizes = {{1 << 26}},
            .host_sizes = {{1 << 21}},
            .ceiling = Ceiling::write,
            .rules = {advice::loop_in_teams()}};
  }

  Index n;
  Pack<T>* data;

  explicit Clear(Setup& setup)
      : n(setup.size[0]), data(as_packs(setup.output<T>("data", n * Pack<T>::size))) {
    setup.expect("data", {});
    setup.should_reach_ceiling = true;
    setup.cost = {.bytes = 1.0 * sizeof(Pack<T>) * n};
  }

  template <class Real>
  void solve() const {
    for_each_index(n, [this](Index i) { data[i] = {}; });
  }
};

}  // namespace study
