// result = sum of cells[y][x], left in the memory that the cells are in. Rows are not padded.
#pragma once

#include "common/advice.hpp"
#include "common/exact_values.hpp"
#include "common/registry.hpp"

namespace study {

template <class T>
struct Reduce2D {
  using Value = T;

  static Workload describe() {
    return {.name = "reduce2d",
            .title = "sum over a 2-D grid",
            .summary = "the sum of a 2-D array: a residual or a total over a structured grid",
            .size_format = "WIDTHxHEIGHT",
            .gpu_sizes = {{16384, 8192}},
            .host_sizes = {{2048, 2048}},
            .types = {Type::f64},
            .ceiling = Ceiling::read,
            .form = Form::grid_reduction,
            .rules = {advice::flatten_reductions(), advice::tile_reductions()}};
  }

  Index width;
  Index height;
  const T* cells;
  T* result;

  explicit Reduce2D(Setup& setup)
      : width(setup.size[0]),
        height(setup.size[1]),
        cells(setup.input<T>("cells", count(), exact_terms<T>(setup, count()))),
        result(setup.output<T>("result", 1)) {
    setup.expect("result", {});
    setup.should_reach_ceiling = true;
    setup.cost = {.bytes = 1.0 * sizeof(T) * count(), .flops = 1.0 * count()};
  }

  Index count() const { return width * height; }

  template <class Real>
  void solve() const {
    *result = static_cast<T>(sum_over<Real>(count(), [this](Index i) { return cells[i]; }));
  }
};

}  // namespace study
