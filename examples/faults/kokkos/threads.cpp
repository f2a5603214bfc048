// Faults in how threads share the work: they queue for one address, or have nothing to do.
#include "common.hpp"

using Kokkos::atomic_add, Kokkos::parallel_for, Kokkos::parallel_reduce, Kokkos::TeamPolicy,
    Kokkos::TeamThreadRange, Kokkos::ThreadVectorRange, Kokkos::View;

namespace {

// Every thread adds to the same address. The mend is a reduction.
void atomic_sum(bool bad) {
  const int n = 1 << 22;
  const View<double*> e("energy", n);
  const View<double> total("total");
  Kokkos::deep_copy(e, 1.0);
  time_loop(40, [&] {
    if (bad) {
      parallel_for(
          "sum", n, KOKKOS_LAMBDA(int i) { atomic_add(&total(), e(i)); });
    } else {
      parallel_reduce(
          "sum", n, KOKKOS_LAMBDA(int i, double& s) { s += e(i); }, total);
    }
  });
}

// All threads count into the same 16 bins. In the mend, each team first counts into its own.
void histogram(bool bad) {
  const int n = 1 << 23, bins = 16, chunk = 8192;
  const View<double*> speed("speed", n);
  const View<int*> counts("counts", bins);
  randomize(speed, 0, bins);
  const auto teams = TeamPolicy<>(n / chunk, team_size(256))
                         .set_scratch_size(0, Kokkos::PerTeam(Scratch<int>::shmem_size(bins)));
  time_loop(30, [&] {
    if (bad) {
      parallel_for(
          "bin_speeds", n,
          KOKKOS_LAMBDA(int i) { atomic_add(&counts(static_cast<int>(speed(i))), 1); });
    } else {
      parallel_for(
          "bin_speeds", teams, KOKKOS_LAMBDA(const Team& team) {
            const int first = team.league_rank() * chunk;
            const Scratch<int> own(team.team_scratch(0), bins);
            parallel_for(TeamThreadRange(team, bins), [&](int bin) { own(bin) = 0; });
            team.team_barrier();
            parallel_for(TeamThreadRange(team, chunk),
                         [&](int i) { atomic_add(&own(static_cast<int>(speed(first + i))), 1); });
            team.team_barrier();
            parallel_for(TeamThreadRange(team, bins),
                         [&](int bin) { atomic_add(&counts(bin), own(bin)); });
          });
    }
  });
}

// AUTO gives a large team to each column of 8 levels. The mend gives a team 32 columns.
void auto_team(bool bad) {
  const int cells = 1 << 20, levels = 8, columns = team_size(32);
  const View<double**, Kokkos::LayoutRight> q("q", cells, levels);
  randomize(q, 1, 2);
  time_loop(100, [&] {
    if (bad) {
      parallel_for(
          "column", TeamPolicy<>(cells, Kokkos::AUTO), KOKKOS_LAMBDA(const Team& t) {
            parallel_for(TeamThreadRange(t, levels), [&](int k) { q(t.league_rank(), k) += k; });
          });
    } else {
      parallel_for(
          "column", TeamPolicy<>(cells / columns, columns, levels), KOKKOS_LAMBDA(const Team& t) {
            const int cell = t.league_rank() * columns + t.team_rank();
            parallel_for(ThreadVectorRange(t, levels), [&](int k) { q(cell, k) += k; });
          });
    }
  });
}

// A sparse product gives 32 vector lanes to each row of 5 entries. The mend gives it 4.
void vector_length(bool bad) {
  const int side = 2048, rows = side * side, per_row = 5;
  const View<int*> start("row start", rows + 1), column("column", rows * per_row);
  const View<double*> value("value", rows * per_row), x("x", rows), y("y", rows);
  parallel_for(
      "assemble", rows, KOKKOS_LAMBDA(int row) {
        const int offsets[] = {-side, -1, 0, 1, side};
        start(row + 1) = (row + 1) * per_row;
        for (int k = 0; k < per_row; ++k) {
          column(row * per_row + k) = (row + offsets[k] + rows) % rows;
          value(row * per_row + k) = offsets[k] == 0 ? 4 : -1;
        }
      });
  randomize(x, 1, 2);
  const int lanes = bad ? 32 : 4, team_rows = team_size(256 / lanes);
  time_loop(80, [&] {
    parallel_for(
        "spmv", TeamPolicy<>(rows / team_rows, team_rows, lanes), KOKKOS_LAMBDA(const Team& team) {
          const int row = team.league_rank() * team_rows + team.team_rank();
          double product = 0;
          parallel_reduce(
              ThreadVectorRange(team, start(row), start(row + 1)),
              [&](int k, double& sum) { sum += value(k) * x(column(k)); }, product);
          Kokkos::single(Kokkos::PerThread(team), [&] { y(row) = product; });
        });
  });
}

}  // namespace

Faults threads_faults() {
  return {
      {"atomic", "atomic-contention", "a sum by atomics to one address", atomic_sum},
      {"histogram", "atomic-contention", "a histogram of 16 bins in global memory", histogram},
      {"auto-team", "idle-threads", "an AUTO team for 8 levels", auto_team},
      {"vector-length", "idle-threads", "32 vector lanes for sparse rows of 5", vector_length},
  };
}
