// Cloud-in-cell deposition: each particle shares its weight among the eight nodes of its cell. The
// grid starts from zero. A weight has one part if it is real, and two if it is complex.
#pragma once

#include <algorithm>

#include "common/advice.hpp"
#include "common/exact_values.hpp"
#include "common/registry.hpp"

namespace study {

// A particle's place along one axis.
template <class T>
struct CloudAxis {
  int cell;
  T fraction;

  STUDY_HOST_DEVICE explicit CloudAxis(T position)
      : cell(static_cast<int>(position)), fraction(position - static_cast<T>(cell)) {}

  // What goes to the lower node (0) or the upper one (1).
  STUDY_HOST_DEVICE T share(int side) const { return side == 0 ? 1 - fraction : fraction; }
};

// For the variants that keep an array of structs.
template <class T, int parts>
struct ChargedParticle {
  T x, y, z;
  T weight[parts];
};

inline std::vector<Block> deposit_blocks() { return {{128}, {256}, {512}}; }

template <class T>
struct Deposit {
  using Value = T;

  static Workload describe() {
    return {.name = "deposit",
            .title = "atomic particle deposit",
            .summary = "cloud-in-cell deposition: particles add to a grid with atomics",
            .size_format = "WIDTHxHEIGHTxDEPTH",
            .gpu_sizes = {{96, 96, 64}},
            .host_sizes = {{24, 24, 16}},
            .types = {Type::f64},
            .inputs = {"sorted", "unsorted"},
            .ceiling = Ceiling::read,
            .parameters = {{"parts", "1 for real weights, 2 for complex ones", {1, 2}},
                           {"per-cell", "the mean number of particles in a cell", {16}}},
            .rules = {{"Add a complex number's parts separately", "range", "range-parts",
                       "complex-parts", "an atomic_add of a complex number"},
                      {advice::scatter_atomics, "range-parts", "scatter-view", "scatter-view"}},
            .faithful_port = "range-parts"};
  }

  int parts;
  Index particles;
  Index nodes_x, nodes_y, nodes_z;
  const T *x = nullptr, *y = nullptr, *z = nullptr;
  const T* weights = nullptr;  // (part, particle)
  T* grid = nullptr;           // (part, x, y, z)

  explicit Deposit(Setup& setup)
      : parts(static_cast<int>(setup.param_within("parts", 1, 2))),
        particles(checked_int(setup.size[0] * setup.size[1] * setup.size[2]) *
                  setup.param_within("per-cell", 1, 1024)),
        nodes_x(setup.size[0] + 1),
        nodes_y(setup.size[1] + 1),
        nodes_z(setup.size[2] + 1) {
    checked_int(std::max(particles * parts, grid_values()));
    if (std::max({nodes_x, nodes_y, nodes_z}) > (Index{1} << 20))
      throw Unsupported("a position in f32 cannot tell places apart in over 2^20 cells");
    const auto cell_of = cells_of_particles(setup);
    const auto position = [&](const char* name, Index stride, Index extent) {
      return setup.input<T>(name, particles, [=, source = setup.random()](Index i) {
        return static_cast<double>(cell_of(i) / stride % extent * 16 + 2 * source.below(8, i) + 1) /
               16;
      });
    };
    x = position("x", 1, setup.size[0]);
    y = position("y", setup.size[0], setup.size[1]);
    z = position("z", setup.size[0] * setup.size[1], setup.size[2]);
    weights = setup.input<T>("weights", particles * parts, signed_integers(setup, 8));
    grid = setup.output<T>("grid", grid_values());
    // Fractions are sixteenths and weights small integers of either sign. So a node's terms are
    // multiples of 2^-12, their sum stays far below 2^12, and it is exact in any order.
    setup.expect("grid", {});
    setup.cost = {.bytes = sizeof(T) * ((3.0 + parts) * particles + 1.0 * grid_values()),
                  .flops = (18.0 + 16 * parts) * particles};
  }

  Index grid_values() const { return parts * nodes_x * nodes_y * nodes_z; }

  STUDY_HOST_DEVICE Index node(int i, int j, int k) const {
    return (k * nodes_y + j) * nodes_x + i;
  }

  template <class Real>
  void solve() const {
    std::fill_n(grid, grid_values(), T{});
    // Each chunk owns some planes of nodes. The sums are exact, so T is as good as Real.
    constexpr Index chunks = 8;
    for_each_chunk(chunks, particles, [this](Index first, Index last) {
      for (Index i = 0; i < particles; ++i)
        add_to_planes(i, first * nodes_z / chunks, last * nodes_z / chunks);
    });
  }

 private:
  void add_to_planes(Index i, Index first_plane, Index last_plane) const {
    const CloudAxis cz(z[i]);
    if (cz.cell + 1 < first_plane || cz.cell >= last_plane) return;
    const CloudAxis cx(x[i]);
    const CloudAxis cy(y[i]);
    for (int corner = 0; corner < 8; ++corner) {
      const int dx = corner % 2;
      const int dy = corner / 2 % 2;
      const int dz = corner / 4;
      if (cz.cell + dz < first_plane || cz.cell + dz >= last_plane) continue;
      for (int part = 0; part < parts; ++part) {
        grid[node(cx.cell + dx, cy.cell + dy, cz.cell + dz) * parts + part] +=
            cx.share(dx) * cy.share(dy) * cz.share(dz) * weights[i * parts + part];
      }
    }
  }

  // Sorted, a cell's particles start at a random place within its mean share of the list.
  static auto cells_of_particles(Setup& setup) {
    return [source = setup.random(), sorted = setup.input_name == "sorted",
            cells = setup.size[0] * setup.size[1] * setup.size[2],
            mean = setup.param("per-cell")](Index i) {
      if (!sorted) return source.below(cells, i);
      const Index cell = i / mean;
      return cell > 0 && i % mean < source.below(mean, cell) ? cell - 1 : cell;
    };
  }
};

}  // namespace study
