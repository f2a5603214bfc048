// One step of advection on a periodic line, in three kernels that pass on two work arrays: limited
// slopes, fluxes, and the update. Every variant runs those three, and they differ in where the work
// arrays come from.
#pragma once

#include <cmath>

#include "common/registry.hpp"

namespace study {

template <class T>
STUDY_HOST_DEVICE T limited_slope(T west, T centre, T east) {
  const T a = centre - west;
  const T b = east - centre;
  return std::fmax(T{}, std::fmin(a, b)) + std::fmin(T{}, std::fmax(a, b));
}

// Through a cell's east face, at a Courant number of one half.
template <class T>
STUDY_HOST_DEVICE T face_flux(T value, T slope) {
  return (value + slope / 4) / 2;
}

STUDY_HOST_DEVICE inline Index west_of(Index i, Index n) { return i > 0 ? i - 1 : n - 1; }
STUDY_HOST_DEVICE inline Index east_of(Index i, Index n) { return i < n - 1 ? i + 1 : 0; }

inline std::vector<Block> temporaries_blocks() { return {{128}, {256}, {512}}; }

template <class T>
struct Temporaries {
  using Value = T;

  static Workload describe() {
    return {.name = "temporaries",
            .title = "work arrays in a time step",
            .summary = "a time step that needs two work arrays: what allocating in a loop costs",
            .gpu_sizes = {{1 << 16}, {1 << 25}},
            .host_sizes = {{1 << 20}},
            .types = {Type::f64},
            .rules = {{"Keep Views from step to step", "range-uninitialised", "range-kept",
                       "kept-views"},
                      {.advice = "Allocate Views WithoutInitializing",
                       .before = "range",
                       .after = "range-uninitialised",
                       .applies_to = "a new View that is then overwritten"}},
            .faithful_port = "range-uninitialised"};
  }

  Index n;
  const T* in;
  T* out;

  explicit Temporaries(Setup& setup)
      : n(setup.size[0]),
        in(setup.input<T>("in", n, setup.uniform(1, 2))),
        out(setup.output<T>("out", n)) {
    // Slopes of values in [1, 2] are exact. Each flux has one rounding of a sum below 2.25, which
    // is then halved, and the update has two more of values below 4.
    setup.expect("out", {.absolute = 8 * roundoff<T>});
    // The three kernels read or write an array eight times in all.
    setup.cost = {.bytes = 8.0 * sizeof(T) * n, .flops = 12.0 * n};
  }

  template <class Real>
  void solve() const {
    const auto flux = [this](Index i) {
      return face_flux<Real>(in[i],
                             limited_slope<Real>(in[west_of(i, n)], in[i], in[east_of(i, n)]));
    };
    for_each_index(
        n, [&](Index i) { out[i] = static_cast<T>(in[i] - flux(i) + flux(west_of(i, n))); });
  }
};

}  // namespace study
