// Reductions of any plain value across a warp, a block and a grid. A Reduction has the form of
// Add, in strided_sum.hpp.
#pragma once

#include <cstring>
#include <memory>

#include "common/algorithms/strided_sum.hpp"
#include "native/support/check.cuh"
#include "native/support/grid.cuh"

namespace study {

inline void require_whole_warps(Block block) {
  if (block.threads() % warp_size != 0)
    throw Unsupported("its shuffles need a block of whole warps");
}

template <class Value>
__device__ Value shuffle_xor(Value value, int distance) {
  unsigned words[sizeof(Value) / sizeof(unsigned)];
  memcpy(words, &value, sizeof words);
  for (unsigned& word : words) word = __shfl_xor_sync(~0U, word, distance);
  memcpy(&value, words, sizeof words);
  return value;
}

// Every thread of a whole warp calls this, and gets the result for its group of `width` lanes.
template <class Reduction, int width = warp_size, class Value>
__device__ Value reduce_lanes(Value value) {
  for (int distance = width / 2; distance > 0; distance /= 2)
    value = Reduction{}(value, shuffle_xor(value, distance));
  return value;
}

// Every thread of a 1-D block of whole warps calls this. Thread 0 gets the result.
template <class Reduction, class Value>
__device__ Value reduce_block(Value value) {
  __shared__ Value of_warps[warp_size];
  value = reduce_lanes<Reduction>(value);
  if (threadIdx.x % warp_size == 0) of_warps[threadIdx.x / warp_size] = value;
  __syncthreads();
  if (threadIdx.x >= warp_size) return value;
  return reduce_lanes<Reduction>(threadIdx.x < blockDim.x / warp_size ? of_warps[threadIdx.x]
                                                                      : Reduction::identity());
}

// Whichever block finishes last joins the others' values, and leaves the counter at zero again.
template <class Reduction, int most_threads, int least_blocks, class Partial, class Value>
__global__ void __launch_bounds__(most_threads, least_blocks)
    sum_in_last_block(Partial partial, Value* of_blocks, unsigned* finished, Value* result) {
  __shared__ bool is_last;
  Value value = reduce_block<Reduction>(partial(thread_x(), Index{gridDim.x} * blockDim.x));
  if (threadIdx.x == 0) {
    of_blocks[blockIdx.x] = value;
    __threadfence();
    is_last = atomicInc(finished, gridDim.x - 1) == gridDim.x - 1;
    __threadfence();
  }
  __syncthreads();
  if (!is_last) return;
  value = Reduction::identity();
  for (unsigned i = threadIdx.x; i < gridDim.x; i += blockDim.x)
    value = Reduction{}(value, of_blocks[i]);
  value = reduce_block<Reduction>(value);
  if (threadIdx.x == 0) *result = value;
}

// A reduction in one launch. It joins in a fixed order, so its result is the same every time.
template <class Reduction, int most_threads = largest_summing_block,
          int least_blocks = summing_blocks_per_multiprocessor>
class GridReduction {
  using Value = typename Reduction::Value;

 public:
  GridReduction(Index items, const Launch& launch, int resident = full_occupancy)
      : block_(launch.block.x),
        stream_(launch.stream),
        grid_(striding_blocks(items, block_, launch, resident)),
        of_blocks_(launch.workspace<Value>(grid_)),
        finished_(launch.workspace<unsigned>(1)) {
    require_whole_warps(launch.block);
  }

  template <class Partial>
  void queue(const Partial& partial, Value* result) const {
    sum_in_last_block<Reduction, most_threads, least_blocks>
        <<<grid_, block_, 0, stream_>>>(partial, of_blocks_, finished_, result);
  }

 private:
  int block_;
  cudaStream_t stream_;
  unsigned grid_;
  Value* of_blocks_;
  unsigned* finished_;
};

// queue(where) queues a reduction. It writes to pinned memory, as Kokkos's do, which saves a copy.
template <class Value, class Queue>
Work deliver_to_host(Value* result, const Launch& launch, const Queue& queue) {
  void* memory = nullptr;
  STUDY_CUDA(cudaMallocHost(&memory, sizeof(Value)));
  return [queue, pinned = owned(static_cast<Value*>(memory), cudaFreeHost),
          on_host = launch.host_result(result), stream = launch.stream] {
    queue(pinned.get());
    STUDY_CUDA(cudaStreamSynchronize(stream));
    *on_host = *pinned;
  };
}

}  // namespace study
