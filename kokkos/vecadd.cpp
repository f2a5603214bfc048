// c[i] = a[i] + b[i] in Kokkos. The problem p holds the three arrays, in device memory, and their
// length n. Index is a 64-bit integer.
#include "common/workloads/vecadd.hpp"
#include "common/algorithms/elementwise.hpp"
#include "kokkos/support/policies.hpp"
#include "kokkos/support/teams.hpp"

namespace study {
namespace {

// View is an unmanaged Kokkos::View, and Space the execution space: Kokkos::Cuda on a GPU.
template <class T>
struct AddElements {
  View<const T*> a, b;
  View<T*> c;
  Index n;

  explicit AddElements(const VecAdd<T>& p) : a(p.a, p.n), b(p.b, p.n), c(p.c, p.n), n(p.n) {}

  KOKKOS_FUNCTION void operator()(Index i) const { c(i) = a(i) + b(i); }
};

// A variant returns the lambda that is timed. with_control adds a row in which a plain CUDA kernel
// runs the same functor.
template <class T>
Work range(const VecAdd<T>& p, const Launch& /*launch*/) {
  const AddElements<T> add(p);
  if (fits_default_index(p.n)) {  // Kokkos's default index has 32 bits on a GPU
    const Kokkos::RangePolicy<Space> policy(0, p.n);
    return with_control(policy, add, [=] { Kokkos::parallel_for("vecadd.range", policy, add); });
  }
  const Kokkos::RangePolicy<Space, Kokkos::IndexType<Index>> policy(0, p.n);
  return with_control(policy, add, [=] { Kokkos::parallel_for("vecadd.range", policy, add); });
}
STUDY_KOKKOS_VARIANT(VecAdd, range, .summary = "RangePolicy, an element a thread",
                     .twin = "textbook", .as_written = true);

template <class T>
Work team(const VecAdd<T>& p, const Launch& launch) {
  return team_for_each("vecadd.team", p.n, launch.block, AddElements<T>(p));
}
STUDY_KOKKOS_VARIANT(VecAdd, team, .summary = "TeamPolicy, an element a thread",
                     .blocks = linear_blocks(), .twin = "textbook", .teams = true);

template <class T>
struct AddPacks {
  PackedView<const T*> a, b;  // each a View of the elements, and one of their 16-byte packs
  PackedView<T*> c;
  Index n;

  explicit AddPacks(const VecAdd<T>& p) : a(p.a, p.n), b(p.b, p.n), c(p.c, p.n), n(p.n) {}

  KOKKOS_FUNCTION void operator()(Index pack) const {
    map_pack(
        pack, n, [](T x, T y) { return x + y; }, c, a, b);
  }
};

template <class T>
Work tuned(const VecAdd<T>& p, const Launch& launch) {
  return team_for_each("vecadd.tuned", packs_in<T>(p.n), launch.block, AddPacks<T>(p));
}
STUDY_KOKKOS_VARIANT(VecAdd, tuned, .summary = "TeamPolicy, 16 bytes a thread",
                     .blocks = linear_blocks(), .twin = "tuned", .teams = true);

template <class T>
Work tuned_range(const VecAdd<T>& p, const Launch& /*launch*/) {
  return range_for("vecadd.tuned-range", packs_in<T>(p.n), AddPacks<T>(p));
}
STUDY_KOKKOS_VARIANT(VecAdd, tuned_range, .summary = "RangePolicy, 16 bytes a thread",
                     .twin = "tuned");

// Bad on purpose: odd teams exit, and even teams do their work too.
template <class T>
Work idle_blocks(const VecAdd<T>& p, const Launch& launch) {
  const AddElements<T> add(p);
  return team_for(
      "vecadd.idle-blocks", p.n, launch.block, KOKKOS_LAMBDA(const Team& team) {
        if (team.league_rank() % 2 == 1) return;
        const Index own = thread_index(team);
        const Index next = own + team.team_size();
        if (own < add.n) add(own);
        if (next < add.n) add(next);
      });
}
STUDY_KOKKOS_VARIANT(VecAdd, idle_blocks, .summary = "odd teams exit, even ones work double",
                     .blocks = {{256}}, .twin = "idle-blocks", .teams = true, .on_request = true);

template <class T>
Work pairs(const VecAdd<T>& p, const Launch& launch) {
  const AddElements<T> add(p);
  return team_for(
      "vecadd.pairs", ceil_div(p.n, 2), launch.block, KOKKOS_LAMBDA(const Team& team) {
        const Index i = 2 * thread_index(team);
        if (i < add.n) add(i);
        if (i + 1 < add.n) add(i + 1);
      });
}
STUDY_KOKKOS_VARIANT(VecAdd, pairs, .summary = "two adjacent elements a thread", .blocks = {{256}},
                     .twin = "pairs", .teams = true, .on_request = true);

}  // namespace
}  // namespace study
