// Lennard-Jones forces from a full neighbour list: the inner loop of a molecular dynamics code.
#pragma once

#include "crystal.hpp"

namespace lj {

// The force over the distance. It is shifted to reach zero at the cutoff: with a jump there, one
// rounding could decide whether a pair counts, and no tight tolerance would hold.
template <class Real>
STUDY_HOST_DEVICE Real pair_force(Real squared_distance) {
  const auto unshifted = [](Real squared) {
    const Real inverse2 = 1 / squared;
    const Real inverse6 = inverse2 * inverse2 * inverse2;
    return (48 * inverse6 - 24) * inverse6 * inverse2;
  };
  const Real squared_cutoff = 6.25;
  return squared_distance < squared_cutoff ? unshifted(squared_distance) - unshifted(squared_cutoff)
                                           : 0;
}

template <class T>
struct Forces {
  using Value = T;

  static study::Workload describe() {
    return {.name = "lennard-jones",
            .title = "Lennard-Jones forces",
            .summary = "pair forces from a neighbour list",
            .size_format = "EDGE",
            .gpu_sizes = {{128}},
            .host_sizes = {{20}},
            .ceiling = study::Ceiling::read,
            .rules = {{.advice = "Choose a loop's block size with a TeamPolicy",
                       .before = "range",
                       .after = "team"}}};
  }

  int atoms;
  const T *x, *y, *z;
  const int* counts;
  const int* neighbours;  // neighbour k of atom i is at i + k * atoms, so that loads coalesce
  T *fx, *fy, *fz;

  explicit Forces(study::Setup& setup) {
    const Crystal crystal{setup.size[0]};
    if (crystal.edge > 256) throw study::Unsupported("the list is indexed in 32 bits: EDGE <= 256");
    atoms = static_cast<int>(crystal.atoms());

    const auto coordinate = [&](int axis) {
      return [=, shake = setup.uniform(-Crystal::jitter, Crystal::jitter)](Index atom) {
        return Crystal::spacing * static_cast<double>(crystal.site(atom)[axis]) + shake(atom);
      };
    };
    x = setup.input<T>("x", atoms, coordinate(0));
    y = setup.input<T>("y", atoms, coordinate(1));
    z = setup.input<T>("z", atoms, coordinate(2));
    counts = setup.input<int>("counts", atoms, [=](Index atom) {
      return crystal.for_each_neighbour(atom, [](int, Index) {});
    });
    const Index slots = crystal.atoms() * Crystal::most_neighbours;
    neighbours = setup.filled_input<int>("neighbours", slots, [=](int* list) {
      std::fill_n(list, slots, 0);
      study::for_each_index(crystal.atoms(), [&](Index atom) {
        crystal.for_each_neighbour(atom, [&](int k, Index other) {
          list[atom + k * crystal.atoms()] = static_cast<int>(other);
        });
      });
    });
    fx = setup.output<T>("fx", atoms);
    fy = setup.output<T>("fy", atoms);
    fz = setup.output<T>("fz", atoms);

    // The terms cancel, so the bound is absolute: their sizes add up to under 400, and each
    // carries a few dozen roundings. A lost near neighbour is hundreds of times larger.
    for (const char* force : {"fx", "fy", "fz"})
      setup.expect(force, {.absolute = 400 * 32 * study::roundoff<T>});
    setup.cost = {.bytes = (6.0 * sizeof(T) + sizeof(int)) * atoms + sizeof(int) * crystal.pairs(),
                  .flops = 22 * crystal.pairs()};
  }

  template <class Real>
  void solve() const {
    study::for_each_chunk(atoms, Crystal::most_neighbours, [this](Index first, Index last) {
      for (Index i = first; i < last; ++i) {
        std::array<Real, 3> sum{};
        for (int k = 0; k < counts[i]; ++k) {
          const int j = neighbours[i + k * atoms];
          const std::array<Real, 3> d{Real{x[i]} - x[j], Real{y[i]} - y[j], Real{z[i]} - z[j]};
          const Real force = pair_force(d[0] * d[0] + d[1] * d[1] + d[2] * d[2]);
          for (int axis = 0; axis < 3; ++axis) sum[axis] += force * d[axis];
        }
        fx[i] = static_cast<T>(sum[0]);
        fy[i] = static_cast<T>(sum[1]);
        fz[i] = static_cast<T>(sum[2]);
      }
    });
  }
};

}  // namespace lj
