// out[x][y] = in[y][x]. Rows are not padded.
#pragma once

#include <algorithm>

#include "common/advice.hpp"
#include "common/registry.hpp"

namespace study {

inline std::vector<Block> transpose_blocks() { return {{32, 8}, {16, 16}, {8, 32}, {256}}; }

template <class T>
struct Transpose {
  using Value = T;

  static Workload describe() {
    return {
        .name = "transpose",
        .title = "matrix transpose",
        .summary = "a matrix transpose: changing layout between the sweeps of an FFT or a solver",
        .size_format = "WIDTHxHEIGHT",
        .gpu_sizes = {{16384, 16384}},
        .host_sizes = {{1024, 1024}},
        .rules = {advice::choose_tiles()}};
  }

  Index width;  // of the input
  Index height;
  const T* in;
  T* out;

  explicit Transpose(Setup& setup)
      : width(setup.size[0]),
        height(setup.size[1]),
        in(setup.input<T>("in", width * height, setup.uniform(1, 2))),
        out(setup.output<T>("out", width * height)) {
    setup.expect("out", {});
    setup.should_reach_ceiling = true;
    setup.cost = {.bytes = 2.0 * sizeof(T) * width * height};
  }

  template <class Real>
  void solve() const {
    constexpr Index band = 16;  // columns that share cache lines
    for_each_chunk(ceil_div(width, band), band * height, [this](Index first, Index last) {
      for (Index y = 0; y < height; ++y) {
        for (Index x = first * band; x < std::min(width, last * band); ++x)
          out[x * height + y] = in[y * width + x];
      }
    });
  }
};

}  // namespace study
