#include "common/algorithms/private_counts.hpp"
#include "common/workloads/histogram.hpp"
#include "native/support/check.cuh"
#include "native/support/grid.cuh"

namespace study {
namespace {

template <class T>
Work after_clearing(const Histogram<T>& p, const Launch& launch, const Work& count) {
  return [=] {
    STUDY_CUDA(cudaMemsetAsync(p.counts, 0, histogram_bins * sizeof(int), launch.stream));
    count();
  };
}

template <class T>
__global__ void count_in_global(Histogram<T> p) {
  const Index i = thread_x();
  if (i < p.n) atomicAdd(p.counts + bin_of(p.keys[i]), 1);
}

template <class T>
Work textbook(const Histogram<T>& p, const Launch& launch) {
  return after_clearing(p, launch, linear_launch(count_in_global<T>, p.n, launch, p));
}
STUDY_NATIVE_VARIANT(Histogram, textbook, .summary = "a global atomic for each key",
                     .blocks = histogram_blocks(), .as_written = true);

template <class T>
__global__ void __launch_bounds__(largest_counting_block, counting_blocks_per_multiprocessor)
    count_in_shared(Histogram<T> p) {
  __shared__ PrivateCounts own;
  own.clear(threadIdx.x, blockDim.x);
  __syncthreads();
  own.count(PackedPointer<const T*>(p.keys, p.n), p.n, thread_x(), Index{gridDim.x} * blockDim.x,
            [](int* count) { atomicAdd(count, 1); });
  __syncthreads();
  for (int bin = threadIdx.x; bin < histogram_bins; bin += blockDim.x)
    atomicAdd(p.counts + bin, own.total(bin));
}

template <class T>
Work tuned(const Histogram<T>& p, const Launch& launch) {
  const Index threads = PrivateCounts::blocks(p, launch.block.x, launch) * launch.block.x;
  return after_clearing(p, launch, linear_launch(count_in_shared<T>, threads, launch, p));
}
STUDY_NATIVE_VARIANT(Histogram, tuned, .summary = "counts in shared memory, 16-byte loads",
                     .blocks = histogram_blocks());

}  // namespace
}  // namespace study
