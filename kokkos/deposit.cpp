#include "common/workloads/deposit.hpp"

#include <Kokkos_ScatterView.hpp>

#include "common/algorithms/deposit_run.hpp"
#include "kokkos/support/sums.hpp"

namespace study {
namespace {

// Calls add(x, y, z, share) for each of the eight nodes around a particle.
template <class T, class Add>
KOKKOS_FORCEINLINE_FUNCTION void for_cloud(T at_x, T at_y, T at_z, const Add& add) {
  const CloudAxis x(at_x);
  const CloudAxis y(at_y);
  const CloudAxis z(at_z);
  for (int dz = 0; dz < 2; ++dz) {
    for (int dy = 0; dy < 2; ++dy) {
      for (int dx = 0; dx < 2; ++dx)
        add(x.cell + dx, y.cell + dy, z.cell + dz, x.share(dx) * y.share(dy) * z.share(dz));
    }
  }
}

template <class T>
Work onto_cleared_grid(const Deposit<T>& p, const Work& deposit) {
  return after_zeroing(View<T*>(p.grid, p.grid_values()), deposit);
}

// Weight is T or Kokkos::complex<T>.
template <class Weight, class T>
Work add_whole_weights(const Deposit<T>& p) {
  const View<const T*> x(p.x, p.particles);
  const View<const T*> y(p.y, p.particles);
  const View<const T*> z(p.z, p.particles);
  const View<const Weight*> weights(reinterpret_cast<const Weight*>(p.weights), p.particles);
  const View<Weight***> grid(reinterpret_cast<Weight*>(p.grid), p.nodes_x, p.nodes_y, p.nodes_z);
  return parallel_for_work(
      "deposit.range", default_range(p.particles), KOKKOS_LAMBDA(int n) {
        const Weight weight = weights(n);
        for_cloud(x(n), y(n), z(n), [&](int i, int j, int k, T share) {
          Kokkos::atomic_add(&grid(i, j, k), share * weight);
        });
      });
}

template <class T>
Work range(const Deposit<T>& p, const Launch& /*launch*/) {
  return onto_cleared_grid(
      p, p.parts == 1 ? add_whole_weights<T>(p) : add_whole_weights<Kokkos::complex<T>>(p));
}
STUDY_KOKKOS_VARIANT(Deposit, range, .summary = "RangePolicy, an atomic_add of the whole weight",
                     .as_written = true);

template <class T, int parts>
struct ParticleArrays {
  View<const T*> x, y, z;
  View<const T**> weights;

  explicit ParticleArrays(const Deposit<T>& p)
      : x(p.x, p.particles),
        y(p.y, p.particles),
        z(p.z, p.particles),
        weights(p.weights, parts, p.particles) {}

  KOKKOS_FUNCTION ChargedParticle<T, parts> operator()(int n) const {
    ChargedParticle<T, parts> particle{x(n), y(n), z(n), {}};
    for (int part = 0; part < parts; ++part) particle.weight[part] = weights(part, n);
    return particle;
  }
};

// Particles is ParticleArrays, or a View of structs. Grid is a View, or a ScatterView.
template <int parts, class Particles, class Grid>
struct AddParts {
  Particles particles;
  Grid grid;

  KOKKOS_FUNCTION void operator()(int n) const {
    const auto particle = particles(n);
    for_cloud(particle.x, particle.y, particle.z, [&](int i, int j, int k, auto share) {
      for (int part = 0; part < parts; ++part) {
        if constexpr (Kokkos::is_view_v<Grid>) {
          Kokkos::atomic_add(&grid(part, i, j, k), share * particle.weight[part]);
        } else {
          grid.access()(part, i, j, k) += share * particle.weight[part];
        }
      }
    });
  }
};

template <class T>
View<T****> grid_of_parts(const Deposit<T>& p) {
  return View<T****>(p.grid, p.parts, p.nodes_x, p.nodes_y, p.nodes_z);
}

template <int parts, class T, class Grid>
auto add_arrays(const Deposit<T>& p, const Grid& grid) {
  return AddParts<parts, ParticleArrays<T, parts>, Grid>{ParticleArrays<T, parts>(p), grid};
}

template <class T, class Grid>
Work add_arrays_in_range(const char* label, const Deposit<T>& p, const Grid& grid) {
  const auto policy = default_range(p.particles);
  return p.parts == 1 ? parallel_for_work(label, policy, add_arrays<1>(p, grid))
                      : parallel_for_work(label, policy, add_arrays<2>(p, grid));
}

template <class T>
Work range_parts(const Deposit<T>& p, const Launch& /*launch*/) {
  return onto_cleared_grid(p, add_arrays_in_range("deposit.range-parts", p, grid_of_parts(p)));
}
STUDY_KOKKOS_VARIANT(Deposit, range_parts, .summary = "RangePolicy, an atomic_add for each part",
                     .twin = "textbook", .based_on = "range");

template <int parts, class T>
Work add_structs(const Deposit<T>& p, const Launch& launch) {
  using Structs = View<ChargedParticle<T, parts>*>;
  const Structs structs(launch.workspace<ChargedParticle<T, parts>>(p.particles), p.particles);
  const ParticleArrays<T, parts> arrays(p);
  const auto policy = default_range(p.particles);
  const auto fill = KOKKOS_LAMBDA(int n) { structs(n) = arrays(n); };
  launch.before([=] { Kokkos::parallel_for("deposit.make-structs", policy, fill); });
  return parallel_for_work("deposit.range-structs", policy,
                           AddParts<parts, Structs, View<T****>>{structs, grid_of_parts(p)});
}

template <class T>
Work range_structs(const Deposit<T>& p, const Launch& launch) {
  return onto_cleared_grid(p, p.parts == 1 ? add_structs<1>(p, launch) : add_structs<2>(p, launch));
}
STUDY_KOKKOS_VARIANT(Deposit, range_structs, .summary = "the same from a View of structs",
                     .twin = "structs", .based_on = "range-parts");

// A ScatterView gives each CPU thread its own grid. On the GPU it is the grid itself, with atomics.
template <class T>
Work scatter_view(const Deposit<T>& p, const Launch& /*launch*/) {
  Kokkos::View<T****, Kokkos::LayoutLeft, Space> grid = grid_of_parts(p);
  Kokkos::Experimental::ScatterView<T****, Kokkos::LayoutLeft, Space> scatter(space(), grid);
  const Work deposit = add_arrays_in_range("deposit.scatter-view", p, scatter);
  return onto_cleared_grid(p, [=]() mutable {
    scatter.reset_except(space(), grid);
    deposit();
    Kokkos::Experimental::contribute(space(), grid, scatter);
  });
}
STUDY_KOKKOS_VARIANT(Deposit, scatter_view, .summary = "RangePolicy into a ScatterView of parts",
                     .twin = "textbook", .based_on = "range-parts");

template <class T>
Work team(const Deposit<T>& p, const Launch& launch) {
  const auto each = [&](const auto& add) {
    return team_for_each("deposit.team", p.particles, launch.block, add);
  };
  return onto_cleared_grid(p, p.parts == 1 ? each(add_arrays<1>(p, grid_of_parts(p)))
                                           : each(add_arrays<2>(p, grid_of_parts(p))));
}
STUDY_KOKKOS_VARIANT(Deposit, team, .summary = "TeamPolicy, an atomic_add for each part",
                     .blocks = {{256}}, .twin = "textbook", .teams = true,
                     .based_on = "range-parts");

struct GridAtomics {
  template <class T>
  KOKKOS_FUNCTION static void add(T* to, T value) {
    Kokkos::atomic_add(to, value);
  }
};

template <int parts, class T>
Work in_runs(const Deposit<T>& p, const Launch& launch) {
  const DepositRun<Views, T, parts, GridAtomics> run(p);
  return team_for_each("deposit.tuned", run.items(), launch.block, run);
}

template <class T>
Work tuned(const Deposit<T>& p, const Launch& launch) {
  return onto_cleared_grid(p, p.parts == 1 ? in_runs<1>(p, launch) : in_runs<2>(p, launch));
}
STUDY_KOKKOS_VARIANT(Deposit, tuned,
                     .summary = "runs of particles add up in registers; adjacent atomics merge",
                     .blocks = deposit_blocks(), .twin = "tuned", .teams = true);

}  // namespace
}  // namespace study
