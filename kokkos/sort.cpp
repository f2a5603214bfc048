#include "common/workloads/sort.hpp"

#include <Kokkos_Sort.hpp>

#include "common/algorithms/counting_sort.hpp"
#include "kokkos/support/sums.hpp"

namespace study {
namespace {

// Kokkos sorts in place. The payloads would move in each of its passes, so it sorts their places.
template <class T>
Work sort_by_key(const Sort<T>& p, const Launch& launch) {
  const View<const int*> keys(p.keys, p.n);
  const View<const Payload<T>*> payloads(p.payloads, p.n);
  const View<int*> sorted_keys(p.sorted_keys, p.n);
  const View<Payload<T>*> sorted_payloads(p.sorted_payloads, p.n);
  const View<int*> order(launch.workspace<int>(p.n), p.n);
  const auto start = KOKKOS_LAMBDA(int i) {
    sorted_keys(i) = keys(i);
    order(i) = i;
  };
  const auto gather = KOKKOS_LAMBDA(int i) { sorted_payloads(i) = payloads(order(i)); };
  return [=, particles = default_range(p.n)] {
    Kokkos::parallel_for("sort.start", particles, start);
    Kokkos::Experimental::sort_by_key(space(), sorted_keys, order);
    Kokkos::parallel_for("sort.gather", particles, gather);
  };
}
STUDY_KOKKOS_VARIANT(Sort, sort_by_key, .summary = "sort_by_key of keys and places, then a gather",
                     .policy = "Kokkos::Experimental::sort_by_key(space, keys, order)",
                     .as_written = true, .control = false, .partner = "thrust");

// The sorter is kept from step to step, so it allocates nothing. It counts on from where its last
// sort left off, so its counts are cleared first.
template <class T>
Work bin_sort(const Sort<T>& p, const Launch& /*launch*/) {
  using Keys = Kokkos::View<const int*, Space>;
  using Bins = Kokkos::BinOp1D<Keys>;
  const Keys keys(p.keys, p.n);
  const View<const Payload<T>*> payloads(p.payloads, p.n);
  const View<int*> sorted_keys(p.sorted_keys, p.n);
  const View<Payload<T>*> sorted_payloads(p.sorted_payloads, p.n);
  Kokkos::BinSort<Keys, Bins> sorter(space(), keys, Bins(p.cells, 0, p.cells));
  const auto order = sorter.get_permute_vector();
  const auto gather = KOKKOS_LAMBDA(int i) {
    sorted_keys(i) = keys(order(i));
    sorted_payloads(i) = payloads(order(i));
  };
  return [=, particles = default_range(p.n)]() mutable {
    Kokkos::deep_copy(space(), sorter.bin_count_atomic, 0);
    sorter.create_permute_vector(space());
    Kokkos::parallel_for("sort.gather", particles, gather);
  };
}
STUDY_KOKKOS_VARIANT(Sort, bin_sort, .summary = "BinSort's permutation, then a gather",
                     .policy =
                         "Kokkos::BinSort<Keys, Kokkos::BinOp1D<Keys>>(space, keys, {cells, 0, "
                         "cells}).create_permute_vector(space)",
                     .based_on = "sort-by-key", .control = false, .partner = "textbook");

// Finds where each cell ends.
Work scan_counts(const View<int*>& counts, const View<int*>& ends) {
  const auto add = KOKKOS_LAMBDA(int cell, int& sum, bool is_final) {
    sum += counts(cell);
    if (is_final) ends(cell) = sum;
  };
  return [=, cells = default_range(counts.extent_int(0))] {
    Kokkos::parallel_scan("sort.scan", cells, add);
  };
}

template <class T>
Work team(const Sort<T>& p, const Launch& launch) {
  const View<const int*> keys(p.keys, p.n);
  const View<const Payload<T>*> payloads(p.payloads, p.n);
  const View<int*> sorted_keys(p.sorted_keys, p.n);
  const View<Payload<T>*> sorted_payloads(p.sorted_payloads, p.n);
  const View<int*> counts(launch.workspace<int>(p.cells), p.cells);
  const View<int*> ends(launch.workspace<int>(p.cells), p.cells);
  const auto count = KOKKOS_LAMBDA(Index i) { Kokkos::atomic_add(&counts(keys(i)), 1); };
  const auto place = KOKKOS_LAMBDA(Index i) {
    const int key = keys(i);
    const int to = Kokkos::atomic_fetch_add(&ends(key), -1) - 1;
    sorted_keys(to) = key;
    sorted_payloads(to) = payloads(i);
  };
  return in_order({after_zeroing(counts, team_for_each("sort.count", p.n, launch.block, count)),
                   scan_counts(counts, ends),
                   team_for_each("sort.place", p.n, launch.block, place)});
}
STUDY_KOKKOS_VARIANT(Sort, team, .summary = "a counting sort: count, parallel_scan, and place",
                     .blocks = {{256}}, .twin = "textbook", .teams = true);

struct CountAtomics {
  KOKKOS_FUNCTION static int fetch_add(int* to, int value) {
    return Kokkos::atomic_fetch_add(to, value);
  }
};

// A running sum of the counts in two passes. Each team takes one chunk of them.
struct Chunks {
  View<int*> counts, ends, sums;
  Index length;

  KOKKOS_FUNCTION Index first(const Team& team) const { return team.league_rank() * length; }
  KOKKOS_FUNCTION auto cells(const Team& team) const {
    const Index left = static_cast<Index>(counts.extent(0)) - first(team);
    return Kokkos::TeamThreadRange(team, static_cast<int>(Kokkos::min(length, left)));
  }
};

Work scan_in_chunks(const View<int*>& counts, const View<int*>& ends, const Launch& launch) {
  constexpr int threads = on_gpu ? 256 : 1;
  const Index cells = counts.extent_int(0);
  const Index length = round_up(ceil_div(cells, Index{8} * launch.multiprocessors), threads);
  const Index teams = ceil_div(cells, length);
  const Chunks chunks{counts, ends, View<int*>(launch.workspace<int>(teams), teams), length};
  const auto sum = KOKKOS_LAMBDA(const Team& team) {
    int total = 0;
    Kokkos::parallel_reduce(
        chunks.cells(team), [&](int i, int& own) { own += chunks.counts(chunks.first(team) + i); },
        total);
    if (team.team_rank() == 0) chunks.sums(team.league_rank()) = total;
  };
  const auto scan = KOKKOS_LAMBDA(const Team& team) {
    int before = 0;
    Kokkos::parallel_reduce(
        Kokkos::TeamThreadRange(team, team.league_rank()),
        [&](int chunk, int& own) { own += chunks.sums(chunk); }, before);
    Kokkos::parallel_scan(chunks.cells(team), [&](int i, int& running, bool is_final) {
      running += chunks.counts(chunks.first(team) + i);
      if (is_final) chunks.ends(chunks.first(team) + i) = before + running;
    });
  };
  return in_order({team_for("sort.sum-chunks", teams * threads, {threads}, sum),
                   team_for("sort.scan-chunks", teams * threads, {threads}, scan)});
}

template <class T>
Work tuned(const Sort<T>& p, const Launch& launch) {
  using Arrays = SortArrays<Views, T>;
  const Arrays views(p, launch);
  const auto each = [&](const char* label, Index items, const auto& body) {
    return team_for_each(label, items, launch.block, body);
  };
  return in_order(
      {after_zeroing(views.counts,
                     each("sort.count", p.n, CountParticle<Arrays, CountAtomics>{views})),
       scan_in_chunks(views.counts, views.ends, launch),
       each("sort.place", Index{p.n} * Arrays::packs_per_payload, PlacePayloadPack<Arrays>{views}),
       each("sort.keys", Index{p.cells} * threads_per_sorted_cell, WriteCellKeys<Arrays>{views})});
}
STUDY_KOKKOS_VARIANT(Sort, tuned,
                     .summary = "one atomic a particle, whole sectors, and keys written in runs",
                     .blocks = sort_blocks(), .twin = "tuned", .teams = true);

}  // namespace
}  // namespace study
