#include "common/workloads/histogram.hpp"

#include <Kokkos_ScatterView.hpp>

#include "common/algorithms/private_counts.hpp"
#include "kokkos/support/sums.hpp"

namespace study {
namespace {

template <class T>
Work after_clearing(const Histogram<T>& p, const Work& count) {
  return after_zeroing(View<int*>(p.counts, histogram_bins), count);
}

template <class T>
struct CountInGlobal {
  View<const T*> keys;
  View<int*> counts;

  explicit CountInGlobal(const Histogram<T>& p)
      : keys(p.keys, p.n), counts(p.counts, histogram_bins) {}

  KOKKOS_FUNCTION void operator()(Index i) const {
    Kokkos::atomic_add(&counts(bin_of(keys(i))), 1);
  }
};

template <class T>
Work range(const Histogram<T>& p, const Launch& /*launch*/) {
  return after_clearing(p, range_for("histogram.range", p.n, CountInGlobal<T>(p)));
}
STUDY_KOKKOS_VARIANT(Histogram, range, .summary = "RangePolicy, a global atomic for each key",
                     .twin = "textbook", .as_written = true);

// A ScatterView gives each CPU thread its own counts. On the GPU it uses the same atomics as above.
template <class T>
Work scatter_view(const Histogram<T>& p, const Launch& /*launch*/) {
  const View<const T*> keys(p.keys, p.n);
  Kokkos::View<int*, Kokkos::LayoutRight, Space> counts(p.counts, histogram_bins);
  Kokkos::Experimental::ScatterView<int*, Kokkos::LayoutRight, Space> scatter(space(), counts);
  const Work count = range_for(
      "histogram.scatter-view", p.n,
      KOKKOS_LAMBDA(Index i) { scatter.access()(bin_of(keys(i))) += 1; });
  return after_clearing(p, [=]() mutable {
    scatter.reset_except(space(), counts);
    count();
    Kokkos::Experimental::contribute(space(), counts, scatter);
  });
}
STUDY_KOKKOS_VARIANT(Histogram, scatter_view, .summary = "RangePolicy into a ScatterView",
                     .twin = "textbook", .based_on = "range");

template <class T>
Work team(const Histogram<T>& p, const Launch& launch) {
  return after_clearing(p, team_for_each("histogram.team", p.n, launch.block, CountInGlobal<T>(p)));
}
STUDY_KOKKOS_VARIANT(Histogram, team, .summary = "TeamPolicy, a global atomic for each key",
                     .blocks = histogram_blocks(), .twin = "textbook", .teams = true);

template <class T>
Work tuned(const Histogram<T>& p, const Launch& launch) {
  const PackedView<const T*> keys(p.keys, p.n);
  const View<int*> counts(p.counts, histogram_bins);
  const Index n = p.n;
  const auto count_in_scratch = KOKKOS_LAMBDA(const Team& team) {
    PrivateCounts& own = *scratch<PrivateCounts>(team);
    own.clear(team.team_rank(), team.team_size());
    team.team_barrier();
    own.count(keys, n, thread_index(team), Index{team.league_size()} * team.team_size(),
              [](int* count) { Kokkos::atomic_add(count, 1); });
    team.team_barrier();
    Kokkos::parallel_for(Kokkos::TeamThreadRange(team, histogram_bins),
                         [&](int bin) { Kokkos::atomic_add(&counts(bin), own.total(bin)); });
  };
  const auto league = [&](int size) { return PrivateCounts::blocks(p, size, launch); };
  const TeamShape shape{.size = launch.block.x, .scratch_bytes = scratch_bytes<PrivateCounts>()};
  using Bounds = Kokkos::LaunchBounds<largest_counting_block, counting_blocks_per_multiprocessor>;
  const auto policy = team_policy<Kokkos::ParallelForTag, Bounds>(shape, league, count_in_scratch);
  return after_clearing(p, parallel_for_work("histogram.tuned", policy, count_in_scratch));
}
STUDY_KOKKOS_VARIANT(Histogram, tuned, .summary = "counts in team scratch, 16-byte loads",
                     .blocks = histogram_blocks(), .twin = "tuned", .teams = true);

}  // namespace
}  // namespace study
