// Faults in where a kernel keeps its data, and in the order in which it reads them.
#include "common.hpp"

// GCC warns of this pragma, which it does not know.
#ifdef __CUDA_ARCH__
#define UNROLL _Pragma("unroll")
#else
#define UNROLL
#endif

using Kokkos::LayoutLeft, Kokkos::LayoutRight, Kokkos::parallel_for, Kokkos::PerTeam,
    Kokkos::TeamPolicy, Kokkos::TeamThreadRange, Kokkos::View;

namespace {

// With LayoutRight, the cells of neighboring threads lie 32 numbers apart.
template <class Layout>
void species() {
  const View<double**, Layout> a("density", 1 << 22, 32), b("source", 1 << 22, 32);
  randomize(a, 1, 2);
  randomize(b, 0, 1);
  time_loop(40, [&] {
    parallel_for(
        "react", a.extent(0), KOKKOS_LAMBDA(int cell) {
          for (int s = 0; s < 32; ++s) a(cell, s) += 0.5 * b(cell, s);
        });
  });
}

void layout(bool bad) { bad ? species<LayoutRight>() : species<LayoutLeft>(); }

// The loops are nested as in C, with j innermost, but the arrays are laid out as in Fortran.
void loop_order(bool bad) {
  const int n = 8192;
  const View<double**, LayoutLeft> height("height", n, n), slope("slope", n, n);
  randomize(height, 1, 2);
  time_loop(30, [&] {
    parallel_for(
        "gradient", TeamPolicy<>(n - 1, team_size(256)), KOKKOS_LAMBDA(const Team& team) {
          parallel_for(TeamThreadRange(team, n - 1), [&](int inner) {
            const int i = bad ? team.league_rank() : inner;
            const int j = bad ? inner : team.league_rank();
            slope(i, j) = height(i + 1, j) - height(i, j);
          });
        });
  });
}

// Healthy: the reads are scattered, but the indices are data, and no layout would coalesce them.
void gather(bool /*bad*/) {
  const int n = 1 << 24, entries = 1 << 25;
  const View<double*> table("table", entries), found("found", n);
  const View<int*> index("index", n);
  randomize(table, 1, 2);
  randomize(index, 0, entries);
  time_loop(80, [&] {
    parallel_for(
        "look_up", n, KOKKOS_LAMBDA(int i) { found(i) = table(index(i)); });
  });
}

// Level 1 scratch is global memory. These 2 KiB would fit level 0, which is shared memory.
void scratch(bool bad) {
  const int cells = 1 << 17, n = 256, level = bad ? 1 : 0;
  const View<double**, LayoutRight> q("q", cells, n);
  randomize(q, 1, 2);
  const auto policy = TeamPolicy<>(cells, team_size(128))
                          .set_scratch_size(level, PerTeam(Scratch<double>::shmem_size(n)));
  time_loop(60, [&] {
    parallel_for(
        "smooth", policy, KOKKOS_LAMBDA(const Team& t) {
          const Scratch<double> pad(t.team_scratch(level), n);
          parallel_for(TeamThreadRange(t, n), [&](int i) { pad(i) = q(t.league_rank(), i); });
          t.team_barrier();
          parallel_for(TeamThreadRange(t, n),
                       [&](int i) { q(t.league_rank(), i) = pad(i) + pad((i * 7 + 1) % n); });
        });
  });
}

// Each team filters a ring eight times, to and fro between two buffers in level 1 scratch.
void scratch_sweeps(bool bad) {
  const int rings = 1 << 15, n = 1024, level = bad ? 1 : 0;
  const View<double**, LayoutRight> wind("wind", rings, n);
  randomize(wind, 5, 15);
  const auto policy = TeamPolicy<>(rings, team_size(256))
                          .set_scratch_size(level, PerTeam(2 * Scratch<double>::shmem_size(n)));
  time_loop(80, [&] {
    parallel_for(
        "polar_filter", policy, KOKKOS_LAMBDA(const Team& team) {
          const int ring = team.league_rank();
          const Scratch<double> a(team.team_scratch(level), n), b(team.team_scratch(level), n);
          const auto sweep = [&](const Scratch<double>& from, const Scratch<double>& to) {
            parallel_for(TeamThreadRange(team, n), [&](unsigned i) {
              to(i) = 0.5 * from(i) + 0.25 * (from((i + n - 1) % n) + from((i + 1) % n));
            });
            team.team_barrier();
          };
          parallel_for(TeamThreadRange(team, n), [&](int i) { a(i) = wind(ring, i); });
          team.team_barrier();
          for (int pair = 0; pair < 4; ++pair) {
            sweep(a, b);
            sweep(b, a);
          }
          parallel_for(TeamThreadRange(team, n), [&](int i) { wind(ring, i) = a(i); });
        });
  });
}

// Each team counts the events of its detector by channel, in 4 KiB of level 1 scratch.
void scratch_counts(bool bad) {
  const int detectors = 1 << 13, events = 1 << 13, channels = 1024, level = bad ? 1 : 0;
  const View<int**, LayoutRight> channel("channel", detectors, events),
      spectrum("spectrum", detectors, channels);
  randomize(channel, 0, channels);
  const auto policy = TeamPolicy<>(detectors, team_size(256))
                          .set_scratch_size(level, PerTeam(Scratch<int>::shmem_size(channels)));
  time_loop(60, [&] {
    parallel_for(
        "count_events", policy, KOKKOS_LAMBDA(const Team& team) {
          const int detector = team.league_rank();
          const Scratch<int> counts(team.team_scratch(level), channels);
          parallel_for(TeamThreadRange(team, channels), [&](int c) { counts(c) = 0; });
          team.team_barrier();
          parallel_for(TeamThreadRange(team, events),
                       [&](int e) { Kokkos::atomic_add(&counts(channel(detector, e)), 1); });
          team.team_barrier();
          parallel_for(TeamThreadRange(team, channels),
                       [&](int c) { spectrum(detector, c) = counts(c); });
        });
  });
}

// Launch bounds of 1024 threads leave each thread 64 registers, too few for its 48 doubles.
template <class... Bounds>
void bounded() {
  constexpr int n = 1 << 21, terms = 48;
  const View<double**> q("q", n, terms);
  randomize(q, 1, 2);
  time_loop(40, [&] {
    parallel_for(
        "relax", Kokkos::RangePolicy<Bounds...>(0, n), KOKKOS_LAMBDA(int i) {
          double held[terms];
          UNROLL
          for (int t = 0; t < terms; ++t) held[t] = q(i, t);
          for (int sweep = 0; sweep < q.extent_int(1) / 8; ++sweep) {
            UNROLL
            for (int t = 0; t < terms; ++t) held[t] += 0.1 * held[(t + 7) % terms];
          }
          UNROLL
          for (int t = 0; t < terms; ++t) q(i, t) = held[t];
        });
  });
}

void bounds(bool bad) { bad ? bounded<Kokkos::LaunchBounds<1024, 1>>() : bounded<>(); }

}  // namespace

Faults memory_faults() {
  return {
      {"layout", "strided-access", "a thread for each row of a LayoutRight View", layout},
      {"loop-order", "strided-access", "a team's threads run along the slow index", loop_order},
      {"gather", "healthy", "a gather through random indices", gather},
      {"scratch", "global-scratch", "a row staged in level 1 scratch", scratch},
      {"scratch-sweeps", "global-scratch", "a filter's sweeps in level 1 scratch", scratch_sweeps},
      {"scratch-counts", "global-scratch", "a team's counters in level 1 scratch", scratch_counts},
      {"bounds", "spills", "launch bounds that leave too few registers", bounds},
  };
}
