// One thread's part in the tuned deposition. It needs fewer atomics in two ways. A thread takes a
// run of particles, and adds up in registers for as long as they stay in one cell. And the values
// that are adjacent in the grid, two nodes along x and the parts of each, go to adjacent threads,
// whose atomics the GPU then makes as one.
#pragma once

#include "common/arrays.hpp"
#include "common/workloads/deposit.hpp"

namespace study {

// Atomics has a static add(T*, T).
template <class Model, class T, int parts, class Atomics>
struct DepositRun {
  static constexpr int lanes = Pack<T>::size;
  static constexpr int run = 16;
  static constexpr int threads_per_run = 2 * parts;

  Packed<Model, const T*> x, y, z, weights;
  ArrayOf<Model, T*> grid;
  int particles;
  int row;  // values from one row of nodes to the next
  int plane;

  explicit DepositRun(const Deposit<T>& p)
      : x(p.x, p.particles),
        y(p.y, p.particles),
        z(p.z, p.particles),
        weights(p.weights, p.particles * parts),
        grid(p.grid, p.grid_values()),
        particles(static_cast<int>(p.particles)),
        row(static_cast<int>(p.nodes_x * parts)),
        plane(static_cast<int>(p.nodes_y * row)) {}

  Index items() const { return ceil_div(particles, run) * threads_per_run; }

  STUDY_HOST_DEVICE void operator()(Index item) const {
    const auto first = static_cast<int>(item / threads_per_run * run);
    const int count = particles - first < run ? particles - first : run;
    Sums sums{static_cast<int>(item % parts), static_cast<int>(item / parts % 2)};
    for (int pack = first / lanes; pack < (first + count) / lanes; ++pack) {
      const Pack<T> at[]{x.packs(pack), y.packs(pack), z.packs(pack)};
      T weight[lanes];
      STUDY_UNROLL
      for (int l = 0; l < lanes; ++l)
        weight[l] = parts == 1 ? Pack<T>(weights.packs(pack))[l]
                               : weights((pack * lanes + l) * parts + sums.part);
      STUDY_UNROLL
      for (int l = 0; l < lanes; ++l) add(sums, at[0][l], at[1][l], at[2][l], weight[l]);
    }
    STUDY_NO_UNROLL
    for (int i = (first + count) / lanes * lanes; i < first + count; ++i)
      add(sums, x(i), y(i), z(i), weights(i * parts + sums.part));
    flush(sums);
  }

 private:
  // For the four nodes on one side along x of the current cell.
  struct Sums {
    int part;
    int side;
    int lowest = -1;  // the first node's value in the grid
    T values[4]{};
  };

  STUDY_HOST_DEVICE void add(Sums& sums, T at_x, T at_y, T at_z, T weight) const {
    const CloudAxis cx(at_x);
    const CloudAxis cy(at_y);
    const CloudAxis cz(at_z);
    const int lowest = cz.cell * plane + cy.cell * row + (cx.cell + sums.side) * parts + sums.part;
    if (lowest != sums.lowest) {
      flush(sums);
      sums.lowest = lowest;
    }
    STUDY_UNROLL
    for (int i = 0; i < 4; ++i)
      sums.values[i] += weight * cx.share(sums.side) * cy.share(i % 2) * cz.share(i / 2);
  }

  STUDY_HOST_DEVICE void flush(Sums& sums) const {
    if (sums.lowest < 0) return;
    STUDY_UNROLL
    for (int i = 0; i < 4; ++i) {
      Atomics::add(&grid(sums.lowest + i % 2 * row + i / 2 * plane), sums.values[i]);
      sums.values[i] = 0;
    }
  }
};

}  // namespace study
