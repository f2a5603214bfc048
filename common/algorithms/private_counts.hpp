// A block's own histogram, in shared memory. Each step is followed by a barrier.
#pragma once

#include "common/algorithms/strided_sum.hpp"
#include "common/workloads/histogram.hpp"

namespace study {

inline std::vector<Block> histogram_blocks() { return {{256}, {512}, {1024}}; }

struct PrivateCounts {
  // Each lane of a warp has its own copy of every bin, so that a warp's atomics never conflict on a
  // bank, however skewed the keys are.
  static constexpr int copies = 32;
  static constexpr int in_flight = 2;

  int counts[histogram_bins * copies];

  // No more blocks than stay resident, since each pays to clear and to merge its counts.
  template <class T>
  static Index blocks(const Histogram<T>& p, int block_threads, const Launch& launch) {
    const Index resident = resident_blocks(6, block_threads, sizeof(counts));
    return std::min(striding_blocks(p.n / (Pack<T>::size * in_flight), block_threads, launch),
                    resident * launch.multiprocessors);
  }

  STUDY_HOST_DEVICE void clear(int thread, int threads) {
    for (int i = thread; i < histogram_bins * copies; i += threads) counts[i] = 0;
  }

  // `thread` is one of `threads` in the whole grid. increment(int*) is atomic.
  template <class Model, class T, class Increment>
  STUDY_HOST_DEVICE void count(const Packed<Model, const T*>& keys, Index n, Index thread,
                               Index threads, const Increment& increment) {
    constexpr int lanes = Pack<T>::size;
    int* own = counts + thread % copies;
    const Index part = n / (lanes * in_flight);
    for_own_items(part, thread, threads, [&](Index item) {
      Pack<T> loaded[in_flight];
      for (int i = 0; i < in_flight; ++i) loaded[i] = keys.packs(i * part + item);
      for (int i = 0; i < in_flight; ++i) {
        for (int lane = 0; lane < lanes; ++lane) increment(own + bin_of(loaded[i][lane]) * copies);
      }
    });
    STUDY_NO_UNROLL
    for (Index i = part * lanes * in_flight + thread; i < n; i += threads)
      increment(own + bin_of(keys(i)) * copies);
  }

  STUDY_HOST_DEVICE int total(int bin) const {
    int sum = 0;
    // Each bin's sum starts at a different copy, which avoids bank conflicts.
    for (int i = 0; i < copies; ++i) sum += counts[bin * copies + (bin + i) % copies];
    return sum;
  }
};

constexpr int largest_counting_block = 1024;
constexpr int counting_blocks_per_multiprocessor =
    resident_blocks(2, largest_counting_block, sizeof(PrivateCounts));

}  // namespace study
