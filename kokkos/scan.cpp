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
    note_policy(policy);
    return [=] { Kokkos::parallel_scan("scan.range", policy, add); };
  });
}
STUDY_KOKKOS_VARIANT(Scan, range, .summary = "parallel_scan", .as_written = true, .partner = "cub");

// Two ways for each thread of a team to get the sum of the values before its own.
template <class T>
struct BuiltInScan {
  static std::size_t bytes(int /*team_size*/) { return 0; }
  KOKKOS_FUNCTION static T before(const Team& team, T value) { return team.team_scan(value); }
};

template <class T>
struct HillisSteeleScan {
  static std::size_t bytes(int team_size) { return scratch_bytes<T>(team_size); }
  KOKKOS_FUNCTION static T before(const Team& team, T value) {
    T* sums = scratch<T>(team, team.team_size());
    const int rank = team.team_rank();
    T sum = sums[rank] = value;
    for (int distance = 1; distance < team.team_size(); distance *= 2) {
      team.team_barrier();
      if (rank >= distance) sum += sums[rank - distance];
      team.team_barrier();
      sums[rank] = sum;
    }
    team.team_barrier();
    return rank > 0 ? sums[rank - 1] : T{};
  }
};

// Two elements a thread, and a scan of the pairs' sums.
template <class TeamScan, class T>
Work scan_levels(const View<const T*>& in, const View<T*>& out, int team_size,
                 const Launch& launch) {
  const auto n = static_cast<Index>(in.extent(0));
  const Index teams = ceil_div(n, Index{2} * team_size);
  const View<T*> team_sums(launch.workspace<T>(teams), teams);
  const auto scan_team = KOKKOS_LAMBDA(const Team& team) {
    const Index i = 2 * thread_index(team);
    const T first = i < n ? in(i) : T{};
    const T second = i + 1 < n ? in(i + 1) : T{};
    const T before = TeamScan::before(team, first + second);
    if (i < n) out(i) = before + first;
    if (i + 1 < n) out(i + 1) = before + first + second;
    if (team.team_rank() == team_size - 1) team_sums(team.league_rank()) = before + first + second;
  };
  const TeamShape shape{.size = team_size, .scratch_bytes = TeamScan::bytes(team_size)};
  Work scan_teams =
      parallel_for_work("scan.team", team_policy(shape, league_of(teams), scan_team), scan_team);
  if (teams == 1) return scan_teams;
  const Work add_earlier_teams = team_for(
      "scan.team.add", teams * team_size, {team_size}, KOKKOS_LAMBDA(const Team& team) {
        const Index i = 2 * thread_index(team);
        if (team.league_rank() == 0) return;
        if (i < n) out(i) += team_sums(team.league_rank() - 1);
        if (i + 1 < n) out(i + 1) += team_sums(team.league_rank() - 1);
      });
  return [=, scan_team_sums = scan_levels<TeamScan, T>(team_sums, team_sums, team_size, launch)] {
    scan_teams();
    scan_team_sums();
    add_earlier_teams();
  };
}

int team_size_for(const Launch& launch) {
  const int usual = on_gpu ? 256 : 1;
  return launch.block.automatic() ? usual : launch.block.x;
}

template <class T>
Work team_scratch(const Scan<T>& p, const Launch& launch) {
  return scan_levels<HillisSteeleScan<T>>(View<const T*>(p.in, p.n), View<T*>(p.out, p.n),
                                          team_size_for(launch), launch);
}
STUDY_KOKKOS_VARIANT(Scan, team_scratch,
                     .summary = "scan each team in scratch, scan their sums, add them back",
                     .blocks = linear_blocks(), .twin = "textbook", .teams = true);

template <class T>
Work team(const Scan<T>& p, const Launch& launch) {
  const int size = team_size_for(launch);
  require_power_of_two(size);
  if (on_gpu && size < 32) throw Unsupported("team_scan on the GPU needs at least a warp");
  return scan_levels<BuiltInScan<T>>(View<const T*>(p.in, p.n), View<T*>(p.out, p.n), size, launch);
}
STUDY_KOKKOS_VARIANT(Scan, team, .summary = "the same, with team_scan in each team",
                     .blocks = linear_blocks(), .teams = true, .based_on = "team-scratch");

// Up to 5.0, atomic_load and atomic_store are compare-and-swap loops. On a GPU a volatile access
// is the atomic one that is needed.
struct Atomics {
  static constexpr bool is_volatile = on_gpu && KOKKOS_VERSION < 50099;

  template <class Word>
  KOKKOS_FUNCTION static Word load(Word* from) {
    return is_volatile ? *static_cast<volatile Word*>(from) : Kokkos::atomic_load(from);
  }
  template <class Word>
  KOKKOS_FUNCTION static void store(Word* to, Word word) {
    if constexpr (is_volatile) {
      *static_cast<volatile Word*>(to) = word;
    } else {
      Kokkos::atomic_store(to, word);
    }
  }
};

template <class T>
struct ScanInOnePass {
  ScanArrays<Views, T> p;
  PublishedSums<Views, T, Atomics> published;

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
  using Sums = PublishedSums<Views, T, Atomics>;
  const Index tiles = ceil_div(p.n, ScanTile<T>::elements);
  const int patience = on_gpu ? gpu_scan_patience : 1;
  return with_alternating_words<Sums>(tiles, patience, launch, [&](const Sums& published) {
    return bounded_team_for<scan_threads, scan_blocks_per_multiprocessor>(
        "scan.tuned", tiles, scratch_bytes<ScanTile<T>>(),
        ScanInOnePass<T>{ScanArrays<Views, T>(p), published});
  });
}
STUDY_KOKKOS_VARIANT(Scan, tuned, .summary = "one pass, looking back at earlier tiles",
                     .twin = "tuned");

}  // namespace
}  // namespace study
