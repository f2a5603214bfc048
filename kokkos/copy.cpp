#include "common/workloads/copy.hpp"
#include "common/algorithms/elementwise.hpp"
#include "kokkos/support/teams.hpp"

namespace study {
namespace {

template <class T>
struct CopyElements {
  View<const T*> a;
  View<T*> c;

  explicit CopyElements(const Copy<T>& p) : a(p.a, p.n), c(p.c, p.n) {}

  KOKKOS_FUNCTION void operator()(Index i) const { c(i) = a(i); }
};

template <class T>
Work range(const Copy<T>& p, const Launch& /*launch*/) {
  return range_for("copy.range", p.n, CopyElements<T>(p));
}
STUDY_KOKKOS_VARIANT(Copy, range, .summary = "RangePolicy, an element a thread", .twin = "textbook",
                     .as_written = true);

template <class T>
Work team(const Copy<T>& p, const Launch& launch) {
  return team_for_each("copy.team", p.n, launch.block, CopyElements<T>(p));
}
STUDY_KOKKOS_VARIANT(Copy, team, .summary = "TeamPolicy, an element a thread",
                     .blocks = linear_blocks(), .twin = "textbook", .teams = true);

template <class T>
Work tuned(const Copy<T>& p, const Launch& launch) {
  const PackedView<const T*> a(p.a, p.n);
  const PackedView<T*> c(p.c, p.n);
  const Index n = p.n;
  return team_for_each(
      "copy.tuned", packs_in<T>(p.n), launch.block, KOKKOS_LAMBDA(Index pack) {
        map_pack(
            pack, n, [](T value) { return value; }, c, a);
      });
}
STUDY_KOKKOS_VARIANT(Copy, tuned, .summary = "TeamPolicy, 16 bytes a thread",
                     .blocks = linear_blocks(), .twin = "tuned", .teams = true);

template <class T>
Work deep_copy(const Copy<T>& p, const Launch& /*launch*/) {
  return [views = CopyElements<T>(p)] { Kokkos::deep_copy(space(), views.c, views.a); };
}
STUDY_KOKKOS_VARIANT(Copy, deep_copy, .summary = "Kokkos::deep_copy",
                     .policy = "Kokkos::deep_copy(space, to, from)");

}  // namespace
}  // namespace study
