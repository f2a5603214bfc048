#pragma once

#include <cuda_runtime.h>

#include "../faults.hpp"

constexpr int block_size = 256;

inline void check(cudaError_t result) {
  if (result == cudaSuccess) return;
  static_cast<void>(std::fprintf(stderr, "faults-cuda: %s\n", cudaGetErrorString(result)));
  std::exit(1);
}

inline int blocks_for(int threads) { return (threads + block_size - 1) / block_size; }

__device__ inline int thread_index() {
  return static_cast<int>(blockIdx.x * blockDim.x + threadIdx.x);
}

// The sum over a whole warp, in its first lane.
__device__ inline double warp_sum(double value) {
  for (int lanes = 16; lanes > 0; lanes /= 2) value += __shfl_down_sync(~0U, value, lanes);
  return value;
}

// A number in [0, 1) that looks random.
__device__ inline double noise(unsigned i) {
  i = (i ^ (i >> 16)) * 0x7feb352dU;
  i = (i ^ (i >> 15)) * 0x846ca68bU;
  return (i ^ (i >> 16)) * 0x1p-32;
}

template <class T>
__global__ void randomize(T* values, int count, double low, double high) {
  if (const int i = thread_index(); i < count) values[i] = low + (high - low) * noise(i);
}

// Device memory that lasts until the program ends, with numbers between `low` and `high`.
template <class T>
T* random_array(int count, double low, double high) {
  T* values = nullptr;
  check(cudaMalloc(&values, count * sizeof(T)));
  randomize<<<blocks_for(count), block_size>>>(values, count, low, high);
  return values;
}

// The same, with zeros.
template <class T>
T* zero_array(int count) {
  T* values = nullptr;
  check(cudaMalloc(&values, count * sizeof(T)));
  check(cudaMemset(values, 0, count * sizeof(T)));
  return values;
}
