#include <study/kokkos.hpp>

#include "problem.hpp"

namespace {  // so that both models may have a variant of one name

using study::Index;  // a 64-bit integer
using study::Space;  // Kokkos::Cuda on a GPU

template <class T>
struct Update {
  Kokkos::View<const T*, Space> x, y;
  Kokkos::View<T*, Space> z;
  explicit Update(const Problem<T>& p) : x(p.x, p.n), y(p.y, p.n), z(p.z, p.n) {}

  KOKKOS_FUNCTION void operator()(Index i) const { z(i) = 2 * x(i) + y(i); }
};

// A variant returns the lambda that is timed. `twin` names the CUDA variant to compare it with.
template <class T>
study::Work range(const Problem<T>& p, const study::Launch& /*launch*/) {
  study::require_default_index(p.n);  // skips a size that Kokkos's 32-bit index cannot count to
  const Update<T> update(p);
  const Kokkos::RangePolicy<Space> policy(0, p.n);
  const auto work = [=] { Kokkos::parallel_for("starter.range", policy, update); };
  return study::with_control(policy, update, work);  // optional: `explain` then times the policy
}
STUDY_KOKKOS_VARIANT(Problem, range, .twin = "textbook", .as_written = true);

// A RangePolicy picks its own block size. A TeamPolicy takes each of the variant's `blocks`.
template <class T>
study::Work team(const Problem<T>& p, const study::Launch& launch) {
  using Policy = Kokkos::TeamPolicy<Space>;
  const Index n = p.n;
  study::require_default_index(n);
  const Update<T> update(p);
  const auto body = KOKKOS_LAMBDA(const Policy::member_type& member) {
    const Index i = Index{member.league_rank()} * member.team_size() + member.team_rank();
    if (i < n) update(i);
  };
  // Kokkos may abort on a team that is too large, so ask first, and skip that row.
  const Policy probe(1, 1);
  const int size = launch.block.automatic()
                       ? probe.team_size_recommended(body, Kokkos::ParallelForTag{})
                       : launch.block.x;
  if (size > probe.team_size_max(body, Kokkos::ParallelForTag{}))
    throw study::Unsupported("the team is above Kokkos's team_size_max for this kernel");
  return study::parallel_for_work("starter.team", Policy(study::ceil_div(n, size), size), body);
}
STUDY_KOKKOS_VARIANT(Problem, team, .blocks = study::linear_blocks(), .twin = "textbook",
                     .teams = true);

}  // namespace
