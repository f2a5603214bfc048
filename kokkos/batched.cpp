#include "common/workloads/batched.hpp"

#include "common/algorithms/small_solves.hpp"
#include "kokkos/support/teams.hpp"

namespace study {
namespace {

// The order is known only at run time, so the matrix is in local memory.
template <class T>
struct SolveInThread {
  Systems<Views, T> p;

  KOKKOS_FUNCTION void operator()(Index s) const {
    const int n = p.order;
    T local[largest_order * (largest_order + 1)];
    const auto at = [&](int i, int j) -> T& { return local[j * n + i]; };
    for (int i = 0; i < n; ++i) {
      for (int j = 0; j < n; ++j) at(i, j) = p.a(i, j, s);
      at(i, n) = p.b(i, s);
    }
    solve_in_place(n, at);
    for (int i = 0; i < n; ++i) p.x(i, s) = at(i, n);
  }
};

template <class T>
Work range(const Batched<T>& p, const Launch& /*launch*/) {
  return parallel_for_work("batched.range", default_range(p.systems),
                           SolveInThread<T>{Systems<Views, T>(p)});
}
STUDY_KOKKOS_VARIANT(Batched, range, .summary = "RangePolicy: a system a thread, in a local array",
                     .twin = "textbook", .as_written = true);

template <class T>
Work registers(const Batched<T>& p, const Launch& launch) {
  return with_capacity<largest_order_in_one_thread>(p.order, [&](auto capacity) {
    using Solve = SolveInRegisters<Views, T, decltype(capacity)::value>;
    return team_for_each("batched.registers", p.systems, launch.block, Solve{Systems<Views, T>(p)});
  });
}
STUDY_KOKKOS_VARIANT(Batched, registers, .summary = "a system a thread, in registers",
                     .blocks = {{64}, {128}}, .twin = "registers", .teams = true);

// Gauss-Jordan elimination, with the rows shared out among the team's threads.
template <class T>
Work team_scratch(const Batched<T>& problem, const Launch& launch) {
  using Matrix = Kokkos::View<T**, Kokkos::LayoutLeft, Space::scratch_memory_space, Unmanaged>;
  const Systems<Views, T> p(problem);
  const int n = p.order;
  const auto solve = KOKKOS_LAMBDA(const Team& team) {
    const Index s = team.league_rank();
    const Matrix at(team.team_scratch(int{scratch_level}), n, n + 1);
    const auto rows = Kokkos::TeamThreadRange(team, n);
    Kokkos::parallel_for(rows, [&](int i) {
      for (int j = 0; j < n; ++j) at(i, j) = p.a(i, j, s);
      at(i, n) = p.b(i, s);
    });
    for (int k = 0; k < n; ++k) {
      team.team_barrier();
      Kokkos::parallel_for(rows, [&](int i) {
        if (i == k) return;
        const T factor = at(i, k) / at(k, k);
        for (int j = k + 1; j <= n; ++j) at(i, j) -= factor * at(k, j);
      });
    }
    Kokkos::parallel_for(rows, [&](int i) { p.x(i, s) = at(i, n) / at(i, i); });
  };
  const TeamShape shape{.size = launch.block.x, .scratch_bytes = Matrix::shmem_size(n, n + 1)};
  return parallel_for_work("batched.team-scratch", team_policy(shape, league_of(p.count), solve),
                           solve);
}
STUDY_KOKKOS_VARIANT(Batched, team_scratch, .summary = "a system a team, in a scratch View",
                     .blocks = {{32}}, .twin = "shared", .teams = true);

template <class T, int capacity>
struct SolveByRows {
  using Threads = FixedTeam<row_block_threads>;
  using Rows = RowsOfSystem<T, capacity>;

  Systems<Views, T> p;

  KOKKOS_FUNCTION void operator()(const Team& team) const {
    auto& pivots = *scratch<typename Rows::Pivots>(team);
    const Index block = team.league_rank();
    Rows rows[Threads::slots];
    Threads::each(team, [&](unsigned thread, int slot) { rows[slot].load(p, block, thread); });
    STUDY_UNROLL
    for (int pivot = 0; pivot < capacity; ++pivot) {
      if (pivot >= p.order) break;
      Threads::each(team,
                    [&](unsigned thread, int slot) { rows[slot].share(pivot, pivots, thread); });
      team.team_barrier();
      Threads::each(
          team, [&](unsigned thread, int slot) { rows[slot].eliminate(pivot, pivots, thread); });
    }
    Threads::each(team, [&](unsigned thread, int slot) { rows[slot].store(p, block, thread); });
  }
};

template <class T>
Work tuned(const Batched<T>& p, const Launch& /*launch*/) {
  return with_capacity<largest_order>(p.order, [&](auto constant) {
    constexpr int capacity = decltype(constant)::value;
    using Rows = RowsOfSystem<T, capacity>;
    return bounded_team_for<row_block_threads, Rows::least_blocks>(
        "batched.tuned", ceil_div(p.systems, Rows::systems_per_block),
        scratch_bytes<typename Rows::Pivots>(), SolveByRows<T, capacity>{Systems<Views, T>(p)});
  });
}
STUDY_KOKKOS_VARIANT(Batched, tuned, .summary = "one or two rows a thread, in registers",
                     .twin = "tuned");

}  // namespace
}  // namespace study
