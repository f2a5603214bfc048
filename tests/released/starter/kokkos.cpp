#include <study/kokkos.hpp>

#include "problem.hpp"

template <class T>
struct Update {
  study::View<const T*> x, y;
  study::View<T*> z;

  explicit Update(const Problem<T>& p) : x(p.x, p.n), y(p.y, p.n), z(p.z, p.n) {}

  KOKKOS_FUNCTION void operator()(study::Index i) const { z(i) = 2 * x(i) + y(i); }
};

// A RangePolicy picks its own block; a TeamPolicy takes each one of the sweep.
template <class T>
study::Work range(const Problem<T>& p, const study::Launch& /*launch*/) {
  return study::range_for("starter.range", p.n, Update<T>(p));
}

template <class T>
study::Work team(const Problem<T>& p, const study::Launch& launch) {
  return study::team_for_each("starter.team", p.n, launch.block, Update<T>(p));
}

const study::Variants<Problem> variants{
    study::Impl::kokkos,
    {{{.name = "range", .twin = "textbook", .as_written = true}, range<float>, range<double>},
     {{.name = "team", .blocks = study::linear_blocks(), .twin = "textbook", .teams = true},
      team<float>,
      team<double>}}};
