#include "common/workloads/clear.hpp"
#include "kokkos/support/teams.hpp"

namespace study {
namespace {

// An element is already 16 bytes, so there is nothing left to tune but the team.
template <class T>
struct ClearElements {
  View<Pack<T>*> data;

  explicit ClearElements(const Clear<T>& p) : data(p.data, p.n) {}

  KOKKOS_FUNCTION void operator()(Index i) const { data(i) = {}; }
};

template <class T>
Work range(const Clear<T>& p, const Launch& /*launch*/) {
  return range_for("clear.range", p.n, ClearElements<T>(p));
}
STUDY_KOKKOS_VARIANT(Clear, range, .summary = "RangePolicy, an element a thread",
                     .twin = "textbook", .as_written = true);

template <class T>
Work team(const Clear<T>& p, const Launch& launch) {
  return team_for_each("clear.team", p.n, launch.block, ClearElements<T>(p));
}
STUDY_KOKKOS_VARIANT(Clear, team, .summary = "TeamPolicy, an element a thread",
                     .blocks = linear_blocks(), .twin = "textbook", .teams = true);

// deep_copy's code is Kokkos's own, so a -debug copy would be the optimised one under another name.
#ifndef STUDY_DEBUG_COPY
template <class T>
Work deep_copy(const Clear<T>& p, const Launch& /*launch*/) {
  const View<T*> values(p.data->lanes, p.n * Pack<T>::size);
  return [=] { Kokkos::deep_copy(space(), values, T{}); };
}
STUDY_KOKKOS_VARIANT(Clear, deep_copy, .summary = "Kokkos::deep_copy of a zero",
                     .policy = "Kokkos::deep_copy(space, view, 0)");
#endif

}  // namespace
}  // namespace study
