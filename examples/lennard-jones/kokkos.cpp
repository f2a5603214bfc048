#include <study/kokkos.hpp>

#include "problem.hpp"

namespace lj {
namespace {

template <class T>
struct SumForces {
  study::View<const T*> xs, ys, zs;
  study::View<const int*> counts;
  study::View<const int**> neighbours;
  study::View<T*> fxs, fys, fzs;

  explicit SumForces(const Forces<T>& p)
      : xs(p.x, p.atoms),
        ys(p.y, p.atoms),
        zs(p.z, p.atoms),
        counts(p.counts, p.atoms),
        neighbours(p.neighbours, p.atoms, Crystal::most_neighbours),
        fxs(p.fx, p.atoms),
        fys(p.fy, p.atoms),
        fzs(p.fz, p.atoms) {}

  KOKKOS_FUNCTION void operator()(int i) const {
    const T x = xs(i), y = ys(i), z = zs(i);
    const int count = counts(i);
    T fx = 0, fy = 0, fz = 0;
    for (int k = 0; k < count; ++k) {
      const int j = neighbours(i, k);
      const T dx = x - xs(j), dy = y - ys(j), dz = z - zs(j);
      const T force = pair_force(dx * dx + dy * dy + dz * dz);
      fx += force * dx;
      fy += force * dy;
      fz += force * dz;
    }
    fxs(i) = fx;
    fys(i) = fy;
    fzs(i) = fz;
  }
};

template <class T>
study::Work range(const Forces<T>& p, const study::Launch& /*launch*/) {
  return study::range_for("lj.range", p.atoms, SumForces<T>(p));
}
STUDY_KOKKOS_VARIANT(Forces, range, .summary = "RangePolicy, an atom a thread", .twin = "textbook",
                     .as_written = true);

template <class T>
study::Work team(const Forces<T>& p, const study::Launch& launch) {
  return study::team_for_each("lj.team", p.atoms, launch.block, SumForces<T>(p));
}
STUDY_KOKKOS_VARIANT(Forces, team, .summary = "TeamPolicy, an atom a thread",
                     .blocks = study::linear_blocks(), .twin = "textbook", .teams = true);

}  // namespace
}  // namespace lj
