// A copy at the speed of memory. Its Kokkos variant has the one fault that the input names.
#pragma once

#include <study/workload.hpp>

#include "common/pack.hpp"

namespace planted {

using study::Index;
using Values = study::Pack<float>;

constexpr int block_threads = 128;

struct Problem {
  using Value = float;

  static study::Workload describe() {
    return {
        .name = "planted",
        .gpu_sizes = {{1 << 24}},
        .host_sizes = {{1 << 10}},
        .inputs = {"nothing", "instructions", "traffic", "warps", "blocks", "launches", "host"}};
  }

  Index packs;
  std::string fault;
  const Values* in;
  const Values* zeros;
  Values* out;

  explicit Problem(study::Setup& setup)
      : packs(setup.size[0]),
        fault(setup.input_name),
        in(study::as_packs(setup.input<float>("in", packs * Values::size, setup.uniform(1, 2)))),
        zeros(study::as_packs(
            setup.input<float>("zeros", packs * Values::size, [](Index) { return 0; }))),
        out(study::as_packs(setup.output<float>("out", packs * Values::size))) {
    setup.expect("out", {});
    setup.cost = {.bytes = 2.0 * sizeof(Values) * static_cast<double>(packs)};
  }

  template <class Real>
  void solve() const {
    std::copy_n(in, packs, out);
  }
};

}  // namespace planted
