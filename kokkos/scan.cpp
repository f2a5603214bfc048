#include "common/workloads/scan.hpp"
#include "common/algorithms/scan_tile.hpp"
#include "kokkos/support/teams.hpp"

namespace study {
namespace {

template <class T>
Work range(const Scan<T>& p, const Launch& /*launch*/) {
  const View<const T*> in(p.in, p.n);
  const View<T*> out(p.out, p.n);
  const auto add = KOKKOS_LAMBDA(Index i, T & sum, bool is_final) {
    sum += in(i);
    if (is_final) out(i) = sum;
  };
  return with_range_policy(p.n, [&](const auto& policy) -> Work {
    return [=] { Kokkos::parallel_scan("scan.range", policy, add); };
  });
}
STUDY_KOKKOS_VARIANT(Scan, range, .summary = "parallel_scan", .policy = line::range(),
                     .twin = "textbook", .as_written = true);

// Two elements a thread, and team_scan on the pairs' sums.
template <class T>
Work scan_levels(const T* in, T* out, Index n, int team_size, const Launch& launch) {
  const Index teams = ceil_div(n, Index{2} * team_size);
  T* team_sums = launch.workspace<T>(teams);
  Work scan_teams = team_for(
      "scan.team", teams * team_size, {team_size}, KOKKOS_LAMBDA(const Team& team) {
        const Index i = 2 * thread_index(team);
        const T first = i < n ? in[i] : T{};
        const T second = i + 1 < n ? in[i + 1] : T{};
        const T before = team.team_scan(first + second);
        if (i < n) out[i] = before + first;
        if (i + 1 < n) out[i + 1] = before + first + second;
        if (team.team_rank() == team_size - 1)
          team_sums[team.league_rank()] = before + first + second;
      });
  if (teams == 1) return scan_teams;
  const Work add_earlier_teams = team_for(
      "scan.team.add", teams * team_size, {team_size}, KOKKOS_LAMBDA(const Team& team) {
        const Index i = 2 * thread_index(team);
        if (team.league_rank() == 0) return;
        if (i < n) out[i] += team_sums[team.league_rank() - 1];
        if (i + 1 < n) out[i + 1] += team_sums[team.league_rank() - 1];
      });
  return [=, scan_team_sums = scan_levels(team_sums, team_sums, teams, team_size, launch)] {
    scan_teams();
    scan_team_sums();
    add_earlier_teams();
  };
}

template <class T>
Work team(const Scan<T>& p, const Launch& launch) {
  const int usual = on_gpu ? 256 : 1;
  const int size = launch.block.automatic() ? usual : launch.block.x;
  require_power_of_two(size);
  if (on_gpu && size < 32) throw Unsupported("team_scan on the GPU needs at least a warp");
  return scan_levels(p.in, p.out, p.n, size, launch);
}
STUDY_KOKKOS_VARIANT(Scan, team, .summary = "scan each team, scan their sums, add them back",
                     .blocks = linear_blocks(), .twin = "textbook", .teams = true);

// Volatile accesses are enough: the words are whole and aligned, and need no ordering. In
// Kokkos 4.7, atomic_load and atomic_store would each be a compare-and-swap loop.
struct Atomics {
  template <class Word>
  KOKKOS_FUNCTION static Word load(const volatile Word* from) {
    return *from;
  }
  template <class Word>
  KOKKOS_FUNCTION static void store(volatile Word* to, Word word) {
    *to = word;
  }
};

template <class T>
struct ScanInOnePass {
  Scan<T> p;
  PublishedSums<T, Atomics> published;

  KOKKOS_FUNCTION void operator()(const Team& team) const {
    ScanTile<T>& tile = *scratch<ScanTile<T>>(team);
    const Index index = team.league_rank();
    const auto step = [&](const auto& body) {
      FixedTeam<scan_threads>::each(team, [&](unsigned thread, int) { body(thread); });
      team.team_barrier();
    };
    step([&](unsigned thread) { tile.load(p, index, thread); });
    step([&](unsigned thread) { tile.sum_runs(thread); });
    step([&](unsigned thread) { tile.sum_groups_of_runs(thread); });
    step([&](unsigned thread) { tile.look_back(p, published, index, thread); });
    step([&](unsigned thread) { tile.sum_groups_of_earlier(thread); });
    step([&](unsigned thread) { tile.scan_runs(published, index, thread); });
    FixedTeam<scan_threads>::each(team,
                                  [&](unsigned thread, int) { tile.store(p, index, thread); });
  }
};

template <class T>
Work tuned(const Scan<T>& p, const Launch& launch) {
  using Word = typename PublishedSums<T, Atomics>::Word;
  const Index tiles = ceil_div(p.n, ScanTile<T>::elements);
  const View<Word*> words(launch.workspace<Word>(2 * tiles), 2 * tiles);
  const ScanInOnePass<T> kernel{
      p, {words.data(), words.data() + tiles, on_gpu ? gpu_scan_patience : 1}};
  return [=, scan = bounded_team_for<scan_threads, scan_blocks_per_multiprocessor>(
                 "scan.tuned", tiles, scratch_bytes<ScanTile<T>>(), kernel)] {
    Kokkos::deep_copy(space(), words, 0);
    scan();
  };
}
STUDY_KOKKOS_VARIANT(Scan, tuned, .summary = "one pass, looking back at earlier tiles",
                     .policy = line::scratch_teams(
                         line::launch_bounds(scan_threads, scan_blocks_per_multiprocessor)),
                     .twin = "tuned");

}  // namespace
}  // namespace study
