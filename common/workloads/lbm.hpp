// One lattice-Boltzmann step on a periodic box: each cell pulls 19 populations from its neighbours,
// and relaxes them towards equilibrium (D3Q19, BGK). A field is indexed (x, y, z, direction), with
// x contiguous and no padding.
#pragma once

#include "common/advice.hpp"
#include "common/registry.hpp"

namespace study {

constexpr int lbm_directions = 19;

// Direction q's step along an axis. Rest comes first, then the 6 faces, then the 12 edges.
STUDY_HOST_DEVICE constexpr int lattice_step(int q, int axis) {
  constexpr int steps[3][lbm_directions]{
      {0, 1, -1, 0, 0, 0, 0, 1, -1, 1, -1, 1, -1, 1, -1, 0, 0, 0, 0},
      {0, 0, 0, 1, -1, 0, 0, 1, -1, -1, 1, 0, 0, 0, 0, 1, -1, 1, -1},
      {0, 0, 0, 0, 0, 1, -1, 0, 0, 0, 0, 1, -1, -1, 1, 1, -1, -1, 1}};
  return steps[axis][q];
}

template <class T>
STUDY_HOST_DEVICE constexpr T lattice_weight(int q) {
  return T{1} / (q == 0 ? 3 : (q <= 6 ? 18 : 36));
}

// Where along an axis the population of direction q comes from.
STUDY_HOST_DEVICE inline int upstream(int position, int q, int axis, int extent) {
  const int step = lattice_step(q, axis);
  if (step > 0) return position > 0 ? position - 1 : extent - 1;
  if (step < 0) return position < extent - 1 ? position + 1 : 0;
  return position;
}

// The compiler may not drop a product with zero, so the loops over axes leave those out.
template <class T>
STUDY_HOST_DEVICE void collide(T (&f)[lbm_directions]) {
  constexpr T relaxation = 0.75;
  T density = 0;
  T velocity[3]{};
  STUDY_UNROLL
  for (int q = 0; q < lbm_directions; ++q) {
    density += f[q];
    for (int axis = 0; axis < 3; ++axis) {
      if (lattice_step(q, axis) != 0) velocity[axis] += lattice_step(q, axis) * f[q];
    }
  }
  const T volume = 1 / density;
  T at_rest = 1;
  for (T& part : velocity) {
    part *= volume;
    at_rest -= T{1.5} * part * part;
  }
  STUDY_UNROLL
  for (int q = 0; q < lbm_directions; ++q) {
    T along = 0;
    for (int axis = 0; axis < 3; ++axis) {
      if (lattice_step(q, axis) != 0) along += lattice_step(q, axis) * velocity[axis];
    }
    const T equilibrium = lattice_weight<T>(q) * density * (at_rest + along * (3 + T{4.5} * along));
    f[q] += relaxation * (equilibrium - f[q]);
  }
}

inline std::vector<Block> lbm_blocks() { return {{64, 2, 2}, {32, 4}, {128}, {256}}; }
inline std::vector<Block> lbm_flat_blocks() { return {{64}, {128}, {256}, {512}}; }

template <class T>
struct LatticeBoltzmann {
  using Value = T;

  static Workload describe() {
    return {
        .name = "lbm",
        .title = "lattice-Boltzmann step",
        .summary = "a D3Q19 lattice-Boltzmann step: a kernel that needs many registers",
        .size_format = "WIDTHxHEIGHTxDEPTH",
        .gpu_sizes = {{192, 192, 192}},
        .host_sizes = {{48, 48, 32}},
        .types = {Type::f32, Type::f64},
        .form = Form::loop_3d,
        .rules = {advice::choose_tiles(),
                  {"Keep neighbouring cells adjacent in memory", "mdrange-right", "mdrange-tiled",
                   "layout"},
                  {"Fix a View's last extent", "mdrange-tiled", "mdrange-fixed", "fixed-extent"}}};
  }

  int width;
  int height;
  int depth;
  Index cells;
  const T* in;
  T* out;

  explicit LatticeBoltzmann(Setup& setup)
      : width(checked_int(setup.size[0])),
        height(checked_int(setup.size[1])),
        depth(checked_int(setup.size[2])),
        cells(setup.size[0] * setup.size[1] * setup.size[2]),
        in(setup.input<T>("in", cells * lbm_directions, near_rest(setup, cells))),
        out(setup.output<T>("out", cells * lbm_directions)) {
    // Every population stays near its weight, so nothing cancels. The density has 18 roundings,
    // the velocity adds at most 20 to an equilibrium, and the formulas 10 more.
    setup.expect("out", {.relative = 48 * roundoff<T>});
    setup.should_reach_ceiling = true;
    setup.cost = {.bytes = 2.0 * sizeof(T) * lbm_directions * cells, .flops = 240.0 * cells};
  }

  STUDY_HOST_DEVICE Index index(int x, int y, int z, int q) const {
    return q * cells + (Index{z} * height + y) * width + x;
  }

  template <class Real>
  void solve() const {
    for_each_chunk(cells, 300, [this](Index first, Index last) {
      for (Index cell = first; cell < last; ++cell) {
        const auto x = static_cast<int>(cell % width);
        const auto y = static_cast<int>(cell / width % height);
        const auto z = static_cast<int>(cell / width / height);
        Real f[lbm_directions];
        for (int q = 0; q < lbm_directions; ++q) {
          f[q] = in[index(upstream(x, q, 0, width), upstream(y, q, 1, height),
                          upstream(z, q, 2, depth), q)];
        }
        collide(f);
        for (int q = 0; q < lbm_directions; ++q) out[index(x, y, z, q)] = static_cast<T>(f[q]);
      }
    });
  }

 private:
  static auto near_rest(Setup& setup, Index cells) {
    return [cells, factor = setup.uniform(0.9, 1.1)](Index i) {
      return lattice_weight<double>(static_cast<int>(i / cells)) * factor(i);
    };
  }
};

}  // namespace study
