// Sums across a warp, a block and a grid.
#pragma once

#include "native/support/reduction.cuh"

namespace study {

template <int width = warp_size, class T>
__device__ T sum_across_lanes(T value) {
  return reduce_lanes<Add<T>, width>(value);
}

template <class T>
__device__ T sum_across_block(T value) {
  return reduce_block<Add<T>>(value);
}

template <class T, class PartialSum>
__global__ void sum_with_atomics(PartialSum partial_sum, T* result) {
  const T sum = sum_across_block(partial_sum(thread_x(), Index{gridDim.x} * blockDim.x));
  if (threadIdx.x == 0) atomicAdd(result, sum);
}

// The textbook form: zero the result, and let each block add to it.
template <class T, class PartialSum>
void queue_atomic_sum(const PartialSum& partial_sum, T* result, const Launch& launch,
                      int resident = full_occupancy) {
  STUDY_CUDA(cudaMemsetAsync(result, 0, sizeof(T), launch.stream));
  const unsigned grid = striding_blocks(partial_sum.items(), launch.block.x, launch, resident);
  sum_with_atomics<<<grid, launch.block.x, 0, launch.stream>>>(partial_sum, result);
}

template <class T>
using GridSum = GridReduction<Add<T>>;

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
