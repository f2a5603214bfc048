#include "common/workloads/cg.hpp"
#include "common/workloads/dot.hpp"
#include "kokkos/support/sums.hpp"

namespace study {
namespace {

// The solver's launches under a RangePolicy with its defaults.
template <class T>
struct InRanges {
  Index rows;

  template <class Body>
  void for_each(const char* label, const Body& body) const {
    Kokkos::parallel_for(label, Kokkos::RangePolicy<Space>(space(), 0, rows), body);
  }

  template <class Term>
  void sum(const char* label, const Term& term, T& result) const {
    Kokkos::parallel_reduce(label, Kokkos::RangePolicy<Space>(space(), 0, rows),
                            AddTerms<T, Term>{term}, result);
  }
};

// The same under a TeamPolicy of a size that is known to launch.
template <class T>
struct InTeams {
  Index rows;
  int size;
  int summing_teams;

  InTeams(const LinearSystem<T>& s, const Launch& launch, int resident = full_occupancy)
      : rows(s.a.rows) {
    // A team that can launch the solver's largest kernel can launch them all.
    const AddPartialSums<T, MultiplyAndSum<T>> probe{{{s}}};
    const auto policy = striding_teams(probe, launch, resident);
    size = policy.team_size();
    summing_teams = policy.league_size();
  }

  auto striding() const {
    return Kokkos::TeamPolicy<Space, SummingBounds>(space(), summing_teams, size);
  }

  template <class Body>
  void for_each(const char* label, const Body& body) const {
    Kokkos::parallel_for(label, Kokkos::TeamPolicy<Space>(space(), ceil_div(rows, size), size),
                         ItemPerThread<Body>{body, rows});
  }

  template <class Term>
  void sum(const char* label, const Term& term, T& result) const {
    Kokkos::parallel_reduce(label, striding(),
                            AddPartialSums<T, SumOfElements<T, Term>>{{term, rows}}, result);
  }
};

template <class T, class Policy>
struct SolverOperations {
  LinearSystem<T> system;
  Policy policy;

  void start() const {
    const LinearSystem<T> s = system;
    policy.for_each(
        "cg.start", KOKKOS_LAMBDA(Index i) { s.start(i); });
  }

  void multiply() const {
    const LinearSystem<T> s = system;
    policy.for_each(
        "cg.multiply", KOKKOS_LAMBDA(Index i) { s.q[i] = s.a.row_times(i, s.p); });
  }

  T dot(const T* u, const T* v) const {
    T result = 0;
    policy.sum("cg.dot", Product<T>{u, v}, result);
    return result;
  }

  void axpby(T alpha, const T* u, T beta, T* v) const {
    policy.for_each(
        "cg.axpby", KOKKOS_LAMBDA(Index i) { v[i] = alpha * u[i] + beta * v[i]; });
  }
};

template <class T>
Work range(const ConjugateGradient<T>& p, const Launch& /*launch*/) {
  return [p] {
    solve_step_by_step(p.system, SolverOperations<T, InRanges<T>>{p.system, {p.system.a.rows}});
  };
}
STUDY_KOKKOS_VARIANT(ConjugateGradient, range,
                     .summary = "RangePolicy, a kernel an operation, scalars on the host",
                     .policy = line::range(), .twin = "textbook", .as_written = true);

template <class T>
Work team(const ConjugateGradient<T>& p, const Launch& launch) {
  return [p, teams = InTeams<T>(p.system, launch)] {
    solve_step_by_step(p.system, SolverOperations<T, InTeams<T>>{p.system, teams});
  };
}
STUDY_KOKKOS_VARIANT(ConjugateGradient, team, .summary = "the same under a TeamPolicy",
                     .policy = summing_line(), .blocks = {{256}}, .twin = "textbook",
                     .teams = true);

// `LaunchSum` launches the two kernels that sum.
template <class T, class LaunchSum>
struct FusedLaunches {
  Index rows;
  LaunchSum sum;

  template <class Body>
  void for_each(const Body& body) const {
    InRanges<T>{rows}.for_each("cg.advance", body);
  }
  T fetch(const T* scalar) const {
    T value = 0;
    Kokkos::deep_copy(space(), value, View<const T>(scalar));
    space().fence("cg.fetch");
    return value;
  }
};

template <class T, class LaunchSum>
Work fused(const LinearSystem<T>& s, const LaunchSum& launch_sum, const Launch& launch) {
  return [=, scalars = launch.workspace<T>(3)] {
    solve_fused(s, scalars, FusedLaunches<T, LaunchSum>{s.a.rows, launch_sum});
  };
}

template <class T>
struct SumInTeams {
  InTeams<T> teams;

  template <class PartialSum>
  void operator()(const PartialSum& partial_sum, T* result) const {
    Kokkos::parallel_reduce("cg.tuned", teams.striding(),
                            AddPartialSums<T, PartialSum>{partial_sum}, View<T>(result));
  }
};

template <class T>
Work tuned(const ConjugateGradient<T>& p, const Launch& launch) {
  return fused(p.system, SumInTeams<T>{{p.system, launch, fused_resident_threads}}, launch);
}
STUDY_KOKKOS_VARIANT(ConjugateGradient, tuned,
                     .summary = "three fused kernels, scalars in device Views",
                     .policy = summing_line(), .blocks = {{256}, {512}, {1024}}, .twin = "tuned",
                     .teams = true);

// A team reduction reserves shared memory, which shrinks the L1 cache that the matrix product
// relies on. A RangePolicy reduction reserves less.
template <class T>
struct SumInRange {
  Index threads;

  template <class PartialSum>
  struct Term {
    PartialSum partial_sum;
    Index threads;

    KOKKOS_FUNCTION T operator()(Index thread) const { return partial_sum(thread, threads); }
  };

  template <class PartialSum>
  void operator()(const PartialSum& partial_sum, T* result) const {
    Kokkos::parallel_reduce("cg.tuned-range", Kokkos::RangePolicy<Space>(space(), 0, threads),
                            AddTerms<T, Term<PartialSum>>{{partial_sum, threads}}, View<T>(result));
  }
};

template <class T>
Work tuned_range(const ConjugateGradient<T>& p, const Launch& launch) {
  const Index threads = Index{launch.multiprocessors} * (on_gpu ? full_occupancy / 2 : 1);
  return fused(p.system, SumInRange<T>{std::min<Index>(threads, p.system.a.rows)}, launch);
}
STUDY_KOKKOS_VARIANT(ConjugateGradient, tuned_range,
                     .summary = "the same, with a RangePolicy over striding threads",
                     .policy = line::range(), .twin = "tuned");

}  // namespace
}  // namespace study
