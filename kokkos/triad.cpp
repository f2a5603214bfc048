#include "common/workloads/triad.hpp"
#include "common/algorithms/elementwise.hpp"
#include "kokkos/support/teams.hpp"

namespace study {
namespace {

template <class T, class Integer = Index>
struct TriadElements {
  View<const T*> b, c;
  View<T*> a;

  explicit TriadElements(const Triad<T>& p) : b(p.b, p.n), c(p.c, p.n), a(p.a, p.n) {}

  KOKKOS_FUNCTION void operator()(Integer i) const { a(i) = b(i) + Triad<T>::scalar * c(i); }
};

template <class T>
Work range(const Triad<T>& p, const Launch& /*launch*/) {
  return range_for("triad.range", p.n, TriadElements<T>(p));
}
STUDY_KOKKOS_VARIANT(Triad, range, .summary = "RangePolicy, an element a thread",
                     .twin = "textbook", .as_written = true);

template <class Integer, class T>
Work range_indexed(const Triad<T>& p, const Launch& /*launch*/) {
  if (sizeof(Integer) == 4 && !fits_default_index(p.n))
    throw Unsupported("too long for a 32-bit index");
  const Kokkos::RangePolicy<Space, Kokkos::IndexType<Integer>> policy(space(), 0, p.n);
  return parallel_for_work("triad.range-indexed", policy, TriadElements<T, Integer>(p));
}
STUDY_KOKKOS_VARIANT(Triad, range_indexed<int>, .name = "range-i32",
                     .summary = "RangePolicy with IndexType<int>", .twin = "textbook",
                     .based_on = "range");
STUDY_KOKKOS_VARIANT(Triad, range_indexed<Index>, .name = "range-i64",
                     .summary = "RangePolicy with IndexType<int64_t>", .twin = "textbook",
                     .based_on = "range");

template <class T>
Work team(const Triad<T>& p, const Launch& launch) {
  return team_for_each("triad.team", p.n, launch.block, TriadElements<T>(p));
}
STUDY_KOKKOS_VARIANT(Triad, team, .summary = "TeamPolicy, an element a thread",
                     .blocks = linear_blocks(), .twin = "textbook", .teams = true);

template <class T>
Work tuned(const Triad<T>& p, const Launch& launch) {
  const PackedView<const T*> b(p.b, p.n);
  const PackedView<const T*> c(p.c, p.n);
  const PackedView<T*> a(p.a, p.n);
  const Index n = p.n;
  return team_for_each(
      "triad.tuned", packs_in<T>(p.n), launch.block, KOKKOS_LAMBDA(Index pack) {
        map_pack(
            pack, n, [](T x, T y) { return x + Triad<T>::scalar * y; }, a, b, c);
      });
}
STUDY_KOKKOS_VARIANT(Triad, tuned, .summary = "TeamPolicy, 16 bytes a thread",
                     .blocks = linear_blocks(), .twin = "tuned", .teams = true);

#if KOKKOS_VERSION >= 40799
template <class T>
Work range_batched(const Triad<T>& p, const Launch& /*launch*/) {
  const Kokkos::RangePolicy<Space, WideIndex, Kokkos::Experimental::StaticBatchSize<4>> policy(
      space(), 0, p.n);
  return parallel_for_work("triad.range-batched", policy, TriadElements<T>(p));
}
STUDY_KOKKOS_VARIANT(Triad, range_batched, .summary = "RangePolicy with StaticBatchSize<4>",
                     .based_on = "range-i64");
#endif

}  // namespace
}  // namespace study
