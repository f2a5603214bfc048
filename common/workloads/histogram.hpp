// counts[b] = how many keys fall into bin b, of 256 equal bins over [0, 1).
#pragma once

#include <algorithm>
#include <array>
#include <mutex>

#include "common/advice.hpp"
#include "common/registry.hpp"

namespace study {

constexpr int histogram_bins = 256;

template <class T>
STUDY_HOST_DEVICE int bin_of(T key) {
  return static_cast<int>(key * histogram_bins);
}

template <class T>
struct Histogram {
  using Value = T;

  static Workload describe() {
    return {.name = "histogram",
            .title = "atomic histogram",
            .summary = "counting into 256 bins: the atomics of binning and charge deposition",
            .gpu_sizes = {{1 << 26}},
            .host_sizes = {{1 << 20}},
            .inputs = {"uniform", "skewed"},
            .ceiling = Ceiling::read,
            .rules = {{advice::scatter_atomics, "range", "scatter-view", "scatter-view"}}};
  }

  Index n;
  const T* keys;
  int* counts;

  explicit Histogram(Setup& setup)
      : n(checked_int(setup.size[0])),
        keys(setup.input<T>("keys", n, key_values(setup))),
        counts(setup.output<int>("counts", histogram_bins)) {
    setup.expect("counts", {});
    setup.should_reach_ceiling = true;
    setup.cost = {.bytes = 1.0 * sizeof(T) * n + sizeof(int) * histogram_bins};
  }

  template <class Real>
  void solve() const {
    std::fill_n(counts, histogram_bins, 0);
    std::mutex mutex;
    for_each_chunk(n, 1, [&](Index begin, Index end) {
      std::array<int, histogram_bins> own{};
      for (Index i = begin; i < end; ++i) ++own[bin_of(Real{keys[i]})];
      const std::scoped_lock lock(mutex);
      for (int bin = 0; bin < histogram_bins; ++bin) counts[bin] += own[bin];
    });
  }

 private:
  // Keys sit in the middle of their bins, where no rounding can move them. The eighth power sends
  // half of the skewed ones to bin 0.
  static auto key_values(Setup& setup) {
    return [source = setup.random(), squarings = setup.input_name == "skewed" ? 3 : 0](Index i) {
      double position = source.fraction(i);
      for (int done = 0; done < squarings; ++done) position *= position;
      return (bin_of(position) + 0.5) / histogram_bins;
    };
  }
};

}  // namespace study
