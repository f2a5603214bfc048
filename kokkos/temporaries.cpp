#include "common/workloads/temporaries.hpp"

#include "kokkos/support/teams.hpp"

namespace study {
namespace {

template <class T>
using WorkArray = Kokkos::View<T*, Space>;

template <class T>
struct FindSlopes {
  View<const T*> in;
  WorkArray<T> slopes;
  Index n;

  KOKKOS_FUNCTION void operator()(Index i) const {
    slopes(i) = limited_slope(in(west_of(i, n)), in(i), in(east_of(i, n)));
  }
};

template <class T>
struct FindFluxes {
  View<const T*> in;
  WorkArray<T> slopes, fluxes;

  KOKKOS_FUNCTION void operator()(Index i) const { fluxes(i) = face_flux(in(i), slopes(i)); }
};

template <class T>
struct ApplyFluxes {
  View<const T*> in;
  WorkArray<T> fluxes;
  View<T*> out;
  Index n;

  KOKKOS_FUNCTION void operator()(Index i) const {
    out(i) = in(i)-fluxes(i) + fluxes(west_of(i, n));
  }
};

// allocate(label) gives a work array for one step.
template <class T, class Allocate>
Work step_with(const Temporaries<T>& p, const Allocate& allocate) {
  const View<const T*> in(p.in, p.n);
  const View<T*> out(p.out, p.n);
  return [=, cells = default_range(p.n), n = p.n] {
    const WorkArray<T> slopes = allocate("slopes");
    const WorkArray<T> fluxes = allocate("fluxes");
    Kokkos::parallel_for("temporaries.slopes", cells, FindSlopes<T>{in, slopes, n});
    Kokkos::parallel_for("temporaries.fluxes", cells, FindFluxes<T>{in, slopes, fluxes});
    Kokkos::parallel_for("temporaries.update", cells, ApplyFluxes<T>{in, fluxes, out, n});
  };
}

template <class T>
Work range(const Temporaries<T>& p, const Launch& /*launch*/) {
  return step_with(p, [n = p.n](const std::string& label) { return WorkArray<T>(label, n); });
}
STUDY_KOKKOS_VARIANT(Temporaries, range, .summary = "new Views in each step, which Kokkos zeroes",
                     .policy = "Kokkos::View<T*>(label, n)", .as_written = true, .control = false);

template <class T>
Work range_uninitialised(const Temporaries<T>& p, const Launch& /*launch*/) {
  return step_with(p, [n = p.n](const std::string& label) {
    return WorkArray<T>(Kokkos::view_alloc(space(), Kokkos::WithoutInitializing, label), n);
  });
}
STUDY_KOKKOS_VARIANT(
    Temporaries, range_uninitialised, .summary = "new Views in each step, WithoutInitializing",
    .policy = "Kokkos::View<T*>(Kokkos::view_alloc(space, Kokkos::WithoutInitializing, label), n)",
    .twin = "textbook", .based_on = "range", .control = false);

template <class T>
Work range_kept(const Temporaries<T>& p, const Launch& launch) {
  const WorkArray<T> slopes(launch.workspace<T>(p.n), p.n);
  const WorkArray<T> fluxes(launch.workspace<T>(p.n), p.n);
  return step_with(p, [=](std::string_view label) { return label == "slopes" ? slopes : fluxes; });
}
STUDY_KOKKOS_VARIANT(Temporaries, range_kept, .summary = "the same loops, on Views that are kept",
                     .twin = "tuned", .based_on = "range-uninitialised", .control = false);

template <class T>
Work tuned(const Temporaries<T>& p, const Launch& launch) {
  const View<const T*> in(p.in, p.n);
  const View<T*> out(p.out, p.n);
  const WorkArray<T> slopes(launch.workspace<T>(p.n), p.n);
  const WorkArray<T> fluxes(launch.workspace<T>(p.n), p.n);
  const auto each_cell = [&](const char* label, const auto& body) {
    return team_for_each(label, p.n, launch.block, body);
  };
  return in_order({each_cell("temporaries.slopes", FindSlopes<T>{in, slopes, p.n}),
                   each_cell("temporaries.fluxes", FindFluxes<T>{in, slopes, fluxes}),
                   each_cell("temporaries.update", ApplyFluxes<T>{in, fluxes, out, p.n})});
}
STUDY_KOKKOS_VARIANT(Temporaries, tuned, .summary = "the work arrays are kept from step to step",
                     .blocks = temporaries_blocks(), .twin = "tuned", .teams = true);

}  // namespace
}  // namespace study
