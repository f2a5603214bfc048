// out = 0.4 centre + 0.1 (the six neighbours): an explicit heat step. The faces are copied.
#pragma once

#include "common/advice.hpp"
#include "common/registry.hpp"

namespace study {

template <class T>
STUDY_HOST_DEVICE T heat(T centre, T west, T east, T south, T north, T below, T above) {
  return T(0.4) * centre + T(0.1) * ((west + east) + (south + north) + (below + above));
}

inline std::vector<Block> stencil3d_blocks() {
  return {{64, 2, 2}, {32, 4, 2}, {128}, {256}, {512}};
}

template <class T>
struct Stencil3D {
  using Value = T;

  static Workload describe() {
    return {
        .name = "stencil3d",
        .title = "stencil on a 3-D grid",
        .summary = "a 7-point heat step: finite differences in three dimensions",
        .size_format = "WIDTHxHEIGHTxDEPTH",
        .gpu_sizes = {{512, 512, 512}},
        .host_sizes = {{128, 128, 64}},
        .types = {Type::f64},
        .form = Form::loop_3d,
        .rules = {advice::choose_tiles(),
                  {advice::count_in_32_bits, "mdrange-i64", "mdrange-tiled"},
                  {.advice = advice::mark_restrict,
                   .before = "mdrange-tiled",
                   .after = "mdrange-restrict",
                   .example = "restrict",
                   .uses_memory_traits = true},
                  {"Force full occupancy with LaunchBounds", "mdrange-tiled", "mdrange-bounds"}}};
  }

  Index width;
  Index height;
  Index depth;
  Index pitch;  // elements from row to row; every row starts on a 128-byte line
  Index plane;  // elements from plane to plane
  const T* in;
  T* out;

  explicit Stencil3D(Setup& setup)
      : width(setup.size[0]),
        height(setup.size[1]),
        depth(setup.size[2]),
        pitch(round_up(width, 128 / sizeof(T))),
        plane(pitch * height),
        in(setup.input<T>("in", plane * depth, setup.uniform(1, 2))),
        out(setup.output<T>("out", plane * depth)) {
    // Every term is positive, and meets at most eight roundings, the constants' among them.
    setup.expect("out", {.relative = 8 * roundoff<T>});
    const double cells = 1.0 * width * height * depth;
    setup.should_reach_ceiling = true;
    setup.cost = {.bytes = 2 * sizeof(T) * cells, .flops = 8 * cells};
  }

  STUDY_HOST_DEVICE bool on_face(Index x, Index y, Index z) const {
    return x == 0 || y == 0 || z == 0 || x == width - 1 || y == height - 1 || z == depth - 1;
  }

  template <class Real = T>
  STUDY_HOST_DEVICE void step_cell(Index x, Index y, Index z) const {
    const Index i = z * plane + y * pitch + x;
    out[i] = on_face(x, y, z)
                 ? in[i]
                 : static_cast<T>(heat<Real>(in[i], in[i - 1], in[i + 1], in[i - pitch],
                                             in[i + pitch], in[i - plane], in[i + plane]));
  }

  template <class Real>
  void solve() const {
    for_each_chunk(height * depth, width, [this](Index first, Index last) {
      for (Index row = first; row < last; ++row) {
        for (Index x = 0; x < width; ++x) step_cell<Real>(x, row % height, row / height);
      }
    });
  }
};

}  // namespace study
