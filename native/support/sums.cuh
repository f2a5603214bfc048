// Sums across a warp, a block and a grid.
#pragma once

#include "common/algorithms/strided_sum.hpp"
#include "native/support/check.cuh"
#include "native/support/grid.cuh"

namespace study {

// Every thread of a whole warp calls this, and gets the sum over its group of `width` lanes.
template <int width = warp_size, class T>
__device__ T sum_across_lanes(T value) {
  for (int distance = width / 2; distance > 0; distance /= 2)
    value += __shfl_xor_sync(~0U, value, distance);
  return value;
}

inline void require_whole_warps(Block block) {
  if (block.threads() % warp_size != 0)
    throw Unsupported("its shuffles need a block of whole warps");
}

// Every thread of a 1-D block of whole warps calls this. Thread 0 gets the sum.
template <class T>
__device__ T sum_across_block(T value) {
  __shared__ T of_warps[warp_size];
  value = sum_across_lanes(value);
  if (threadIdx.x % warp_size == 0) of_warps[threadIdx.x / warp_size] = value;
  __syncthreads();
  if (threadIdx.x >= warp_size) return value;
  return sum_across_lanes(threadIdx.x < blockDim.x / warp_size ? of_warps[threadIdx.x] : T{});
}

template <class T, class PartialSum>
__global__ void sum_with_atomics(PartialSum partial_sum, T* result) {
  const T sum = sum_across_block(partial_sum(thread_x(), Index{gridDim.x} * blockDim.x));
  if (threadIdx.x == 0) atomicAdd(result, sum);
}

// The textbook form: zero the result, and let each block add to it.
template <class T, class PartialSum>
void queue_atomic_sum(const PartialSum& partial_sum, T* result, const Launch& launch) {
  STUDY_CUDA(cudaMemsetAsync(result, 0, sizeof(T), launch.stream));
  const unsigned grid = striding_blocks(partial_sum.items(), launch.block.x, launch);
  sum_with_atomics<<<grid, launch.block.x, 0, launch.stream>>>(partial_sum, result);
}

// Whichever block finishes last adds up the others' sums, and leaves the counter at zero again.
template <class T, class PartialSum>
__global__ void __launch_bounds__(largest_summing_block, summing_blocks_per_multiprocessor)
    sum_in_last_block(PartialSum partial_sum, T* of_blocks, unsigned* finished, T* result) {
  __shared__ bool is_last;
  T sum = sum_across_block(partial_sum(thread_x(), Index{gridDim.x} * blockDim.x));
  if (threadIdx.x == 0) {
    of_blocks[blockIdx.x] = sum;
    __threadfence();
    is_last = atomicInc(finished, gridDim.x - 1) == gridDim.x - 1;
    __threadfence();
  }
  __syncthreads();
  if (!is_last) return;
  sum = 0;
  for (unsigned i = threadIdx.x; i < gridDim.x; i += blockDim.x) sum += __ldcg(of_blocks + i);
  sum = sum_across_block(sum);
  if (threadIdx.x == 0) *result = sum;
}

// A sum in one launch. It adds in a fixed order, so its result is the same every time.
template <class T>
class GridSum {
 public:
  GridSum(Index items, const Launch& launch, int resident = full_occupancy)
      : block_(launch.block.x),
        stream_(launch.stream),
        grid_(striding_blocks(items, block_, launch, resident)),
        of_blocks_(launch.workspace<T>(grid_)),
        finished_(launch.workspace<unsigned>(1)) {
    require_whole_warps(launch.block);
  }

  template <class PartialSum>
  void queue(const PartialSum& partial_sum, T* result) const {
    sum_in_last_block<<<grid_, block_, 0, stream_>>>(partial_sum, of_blocks_, finished_, result);
  }

 private:
  int block_;
  cudaStream_t stream_;
  unsigned grid_;
  T* of_blocks_;
  unsigned* finished_;
};

template <class T, class PartialSum>
Work grid_sum(const PartialSum& partial_sum, T* result, const Launch& launch) {
  return [=, sum = GridSum<T>(partial_sum.items(), launch)] { sum.queue(partial_sum, result); };
}

// Copies one value to the host, and so waits for the stream.
template <class T>
T fetch_scalar(const T* on_device, cudaStream_t stream) {
  T value;
  STUDY_CUDA(cudaMemcpyAsync(&value, on_device, sizeof(T), cudaMemcpyDeviceToHost, stream));
  STUDY_CUDA(cudaStreamSynchronize(stream));
  return value;
}

}  // namespace study
