#include "common/workloads/cg.hpp"
#include "kokkos/support/graph.hpp"
#include "kokkos/support/last_team.hpp"
#include "kokkos/support/sums.hpp"

namespace study {
namespace {

using Range = Kokkos::RangePolicy<Space>;

// Up to 5.0, a functor of over 512 bytes goes through constant memory unless it has this hint, and
// each such launch waits for the one before. The fused kernels' Views are that large.
template <class Policy>
auto light(const Policy& policy) {
  return Kokkos::Experimental::require(policy,
                                       Kokkos::Experimental::WorkItemProperty::HintLightWeight);
}

template <class T>
T fetch_scalar(const View<T>& on_device) {
  T value = 0;
  Kokkos::deep_copy(space(), value, on_device);
  space().fence("cg.fetch");
  return value;
}

// The solver's launches under a RangePolicy with its defaults.
template <class T>
struct InRanges {
  Range rows;

  explicit InRanges(const LinearSystem<T>& s) : rows(space(), 0, s.a.rows) { note_policy(rows); }

  template <class Body>
  void for_each(const char* label, const Body& body) const {
    Kokkos::parallel_for(label, rows, body);
  }

  template <class Term>
  T sum(const char* label, const Term& term) const {
    T result = 0;
    Kokkos::parallel_reduce(label, rows, AddTerms<T, Term>{term}, result);
    return result;
  }
};

// A team that can launch the solver's largest kernel can launch them all.
template <class T>
auto summing_teams(const LinearSystem<T>& s, const Launch& launch, int resident = full_occupancy) {
  const FusedIteration<Views, T> any_step(s, s.x);
  return striding_teams(AddPartialSums<T, MultiplyAndSum<Views, T>>{{any_step}}, launch, resident);
}

// The same under TeamPolicies.
template <class T>
struct InTeams {
  Index rows;
  Kokkos::TeamPolicy<Space, SummingBounds> striding;
  Kokkos::TeamPolicy<Space> row_a_thread;

  InTeams(const LinearSystem<T>& s, const Launch& launch)
      : rows(s.a.rows),
        striding(summing_teams(s, launch)),
        row_a_thread(space(), ceil_div(rows, striding.team_size()), striding.team_size()) {
    note_policy(row_a_thread);
  }

  template <class Body>
  void for_each(const char* label, const Body& body) const {
    Kokkos::parallel_for(label, row_a_thread, ItemPerThread<Body>{body, rows});
  }

  template <class Term>
  T sum(const char* label, const Term& term) const {
    T result = 0;
    Kokkos::parallel_reduce(label, striding,
                            AddPartialSums<T, SumOfElements<T, Term>>{{term, rows}}, result);
    return result;
  }
};

// The same, summing as textbook CUDA does.
template <class T>
struct InTeamsWithAtomics : InTeams<T> {
  Kokkos::TeamPolicy<Space> adding;
  View<T> result;

  InTeamsWithAtomics(const LinearSystem<T>& s, const Launch& launch)
      : InTeams<T>(s, launch),
        adding(space(), this->striding.league_size(), this->striding.team_size()),
        result(launch.workspace<T>(1)) {}

  template <class Term>
  T sum(const char* label, const Term& term) const {
    Kokkos::deep_copy(space(), result, T{});
    Kokkos::parallel_for(label, adding,
                         AddWithAtomics<T, SumOfElements<T, Term>>{{term, this->rows}, result});
    return fetch_scalar(result);
  }
};

template <class T, class Policy>
struct SolverOperations {
  SystemArrays<Views, T> system;
  Policy policy;

  void start() const {
    const auto s = system;
    policy.for_each(
        "cg.start", KOKKOS_LAMBDA(Index i) { s.start(i); });
  }

  void multiply() const {
    const auto a = system.a;
    const auto p = system.p;
    const auto q = system.q;
    policy.for_each(
        "cg.multiply", KOKKOS_LAMBDA(Index i) { q(i) = a.row_times(i, p); });
  }

  T dot(const T* u, const T* v) const {
    return policy.sum("cg.dot", Product<Views, T>(u, v, system.a.rows));
  }

  void axpby(T alpha, const T* from, T beta, T* to) const {
    const View<const T*> u(from, system.a.rows);
    const View<T*> v(to, system.a.rows);
    policy.for_each(
        "cg.axpby", KOKKOS_LAMBDA(Index i) { v(i) = alpha * u(i) + beta * v(i); });
  }
};

template <class T, class Policy>
Work step_by_step(const LinearSystem<T>& s, const Policy& policy) {
  return [s, operations = SolverOperations<T, Policy>{SystemArrays<Views, T>(s), policy}] {
    solve_step_by_step(s, operations);
  };
}

template <class T>
Work range(const ConjugateGradient<T>& p, const Launch& /*launch*/) {
  return step_by_step(p.system, InRanges<T>(p.system));
}
STUDY_KOKKOS_VARIANT(ConjugateGradient, range,
                     .summary = "RangePolicy, a kernel an operation, scalars on the host",
                     .as_written = true, .partner = "textbook");

template <class T>
Work team(const ConjugateGradient<T>& p, const Launch& launch) {
  const InTeams<T> teams(p.system, launch);
  note_policy(teams.striding);
  return step_by_step(p.system, teams);
}
STUDY_KOKKOS_VARIANT(ConjugateGradient, team, .summary = "the same under a TeamPolicy",
                     .blocks = {{256}}, .teams = true, .based_on = "range");

template <class T>
Work team_atomic(const ConjugateGradient<T>& p, const Launch& launch) {
  return step_by_step(p.system, InTeamsWithAtomics<T>(p.system, launch));
}
STUDY_KOKKOS_VARIANT(ConjugateGradient, team_atomic,
                     .summary = "the same, summing with an atomic add for each team",
                     .blocks = {{256}}, .twin = "textbook", .teams = true, .control = false);

// `LaunchSum` launches the two kernels that sum.
template <class T, class LaunchSum>
struct FusedLaunches {
  LaunchSum sum;
  decltype(light(Range())) rows;

  template <class Body>
  void for_each(const Body& body) const {
    Kokkos::parallel_for("cg.advance", rows, body);
  }
  T fetch(const View<T>& scalar) const { return fetch_scalar(scalar); }
  void store(const View<T>& scalar, T value) const { Kokkos::deep_copy(space(), scalar, value); }
};

template <class T, class LaunchSum>
Work fused(const LinearSystem<T>& s, const LaunchSum& launch_sum, const Launch& launch) {
  const FusedLaunches<T, LaunchSum> launches{launch_sum, light(Range(space(), 0, s.a.rows))};
  note_policy(launch_sum.policy);
  note_policy(launches.rows);
  const FusedIteration<Views, T> step(s, launch);
  return solve_fused(s, step, launches, [=] { queue_iterations(step, launches); });
}

template <class T, class Policy>
struct SumInTeams {
  Policy policy;

  template <class PartialSum>
  void operator()(const PartialSum& partial_sum, const View<T>& result) const {
    Kokkos::parallel_reduce("cg.tuned", policy, AddPartialSums<T, PartialSum>{partial_sum}, result);
  }
};

template <class T>
Work tuned(const ConjugateGradient<T>& p, const Launch& launch) {
  auto policy = light(summing_teams(p.system, launch, fused_resident_threads));
  return fused(p.system, SumInTeams<T, decltype(policy)>{policy}, launch);
}
STUDY_KOKKOS_VARIANT(ConjugateGradient, tuned,
                     .summary = "three fused kernels, scalars in device Views",
                     .blocks = {{256}, {512}, {1024}}, .twin = "tuned", .teams = true);

// Adds each launch to a graph, after the one before. A node's policy must be on the default
// instance.
template <class T>
struct FusedNodes {
  GraphNode* last;
  Index rows;
  Kokkos::TeamPolicy<Space, SummingBounds> teams;
  View<T*> of_teams;
  View<int> finished;

  template <class PartialSum>
  void sum(const PartialSum& partial_sum, const View<T>& result) const {
    *last = last->then_parallel_for(
        "cg.graph", light(teams),
        ReduceInLastTeam<Add<T>, PartialSum>{partial_sum, of_teams, finished, result});
  }
  template <class Body>
  void for_each(const Body& body) const {
    *last = last->then_parallel_for("cg.advance", light(Range(0, rows)), body);
  }
};

template <class T>
Work graph(const ConjugateGradient<T>& p, const Launch& launch) {
  const Index rows = p.system.a.rows;
  const auto policy = light(summing_teams(p.system, launch, fused_resident_threads));
  const int league = policy.league_size();
  Kokkos::TeamPolicy<Space, SummingBounds> teams(league, policy.team_size());
  teams.set_scratch_size(scratch_level,
                         Kokkos::PerTeam(last_team_scratch_bytes<T>(policy.team_size())));
  const FusedIteration<Views, T> step(p.system, launch);
  const Work iterate = as_graph([&](GraphNode node) {
    queue_iterations(
        step, FusedNodes<T>{&node, rows, teams, View<T*>(launch.workspace<T>(league), league),
                            View<int>(launch.workspace<int>(1))});
  });
  const FusedLaunches<T, SumInTeams<T, decltype(policy)>> launches{{policy},
                                                                   light(Range(space(), 0, rows))};
  return solve_fused(p.system, step, launches, iterate);
}
STUDY_KOKKOS_VARIANT(ConjugateGradient, graph,
                     .summary = "the fused kernels, replayed as a Kokkos::Graph",
                     .policy = graph_line, .blocks = {{512}}, .twin = "graph", .teams = true,
                     .based_on = "tuned", .control = false);

// A team reduction reserves shared memory, which shrinks the L1 cache that the matrix product
// relies on. A RangePolicy reduction reserves less.
template <class T>
struct SumInRange {
  decltype(light(Range())) policy;

  template <class PartialSum>
  struct Term {
    PartialSum partial_sum;
    Index threads;

    KOKKOS_FUNCTION T operator()(Index thread) const { return partial_sum(thread, threads); }
  };

  template <class PartialSum>
  void operator()(const PartialSum& partial_sum, const View<T>& result) const {
    Kokkos::parallel_reduce("cg.tuned-range", policy,
                            AddTerms<T, Term<PartialSum>>{{partial_sum, policy.end()}}, result);
  }
};

template <class T>
Work tuned_range(const ConjugateGradient<T>& p, const Launch& launch) {
  const int threads = launch.multiprocessors * (on_gpu ? full_occupancy / 2 : 1);
  const Range policy(space(), 0, std::min(threads, p.system.a.rows));
  return fused(p.system, SumInRange<T>{light(policy)}, launch);
}
STUDY_KOKKOS_VARIANT(ConjugateGradient, tuned_range,
                     .summary = "the same, with a RangePolicy over striding threads",
                     .based_on = "tuned");

}  // namespace
}  // namespace study
