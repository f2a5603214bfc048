// One thread's part in the tuned lattice-Boltzmann step. Threads are numbered along the cells as
// memory has them, so that no warp is cut short by the end of a row, whatever the box's shape.
#pragma once

#include "common/arrays.hpp"
#include "common/workloads/lbm.hpp"

namespace study {

template <class Model, class T>
struct StepLatticeCell {
  ArrayOf<Model, const T**> in;  // (cell, direction)
  ArrayOf<Model, T**> out;
  int width;
  int height;
  int depth;

  explicit StepLatticeCell(const LatticeBoltzmann<T>& p)
      : in(p.in, checked_int(p.cells), lbm_directions),
        out(p.out, p.cells, lbm_directions),
        width(p.width),
        height(p.height),
        depth(p.depth) {}

  STUDY_HOST_DEVICE void operator()(unsigned cell) const {
    const unsigned row = cell / width;
    const auto x = static_cast<int>(cell % width);
    const auto y = static_cast<int>(row % height);
    const auto z = static_cast<int>(row / height);
    T f[lbm_directions];
    STUDY_UNROLL
    for (int q = 0; q < lbm_directions; ++q) {
      const int from = (upstream(z, q, 2, depth) * height + upstream(y, q, 1, height)) * width +
                       upstream(x, q, 0, width);
      f[q] = in(from, Index{q});
    }
    collide(f);
    STUDY_UNROLL
    for (int q = 0; q < lbm_directions; ++q) out(cell, Index{q}) = f[q];
  }
};

}  // namespace study
