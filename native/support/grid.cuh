// Launch shapes. The harness checks every launch for errors.
#pragma once

#include <cuda_runtime.h>

#include <algorithm>
#include <array>
#include <cstddef>
#include <string>

#include "common/launch.hpp"
#include "native/support/check.cuh"

namespace study {

constexpr int warp_size = 32;
constexpr Index max_grid_height = 65535;

inline dim3 block_of(const Launch& launch) {
  return dim3(launch.block.x, launch.block.y, launch.block.z);
}

inline unsigned checked_grid(Index blocks) {
  if (!fits_int(blocks)) {
    throw Unsupported("needs " + std::to_string(blocks) + " blocks; a grid holds 2^31 - 1");
  }
  return static_cast<unsigned>(blocks);
}

inline unsigned blocks_for(Index items, Index items_per_block) {
  return checked_grid(ceil_div(items, items_per_block));
}

// Allows the kernel `bytes` of dynamic shared memory. CUDA gives more than 48 KiB only on request.
template <class Kernel>
std::size_t granted_shared(Kernel kernel, std::size_t bytes) {
  int device = 0;
  int limit = 0;
  STUDY_CUDA(cudaGetDevice(&device));
  STUDY_CUDA(cudaDeviceGetAttribute(&limit, cudaDevAttrMaxSharedMemoryPerBlockOptin, device));
  if (bytes > static_cast<std::size_t>(limit)) {
    throw Unsupported("needs " + std::to_string(bytes) + " bytes of shared memory; a block gets " +
                      std::to_string(limit));
  }
  STUDY_CUDA(cudaFuncSetAttribute(kernel, cudaFuncAttributeMaxDynamicSharedMemorySize, limit));
  return bytes;
}

template <class T>
__device__ T* dynamic_shared() {
  extern __shared__ uint4 shared_words[];
  return reinterpret_cast<T*>(shared_words);
}

__device__ inline Index thread_x() { return Index{blockIdx.x} * blockDim.x + threadIdx.x; }
__device__ inline Index thread_y() { return Index{blockIdx.y} * blockDim.y + threadIdx.y; }
__device__ inline Index thread_z() { return Index{blockIdx.z} * blockDim.z + threadIdx.z; }

// The grid of such blocks that has a thread for each point.
inline dim3 grid_for(const std::array<Index, 3>& extents, Block block) {
  const dim3 grid(blocks_for(extents[0], block.x), blocks_for(extents[1], block.y),
                  blocks_for(extents[2], block.z));
  if (std::max(grid.y, grid.z) > max_grid_height)
    throw Unsupported("a grid is at most 65535 blocks high and deep");
  return grid;
}

// The same for {nx}, {nx, ny} or {nx, ny, nz}. Inside a template, nvcc 13.0 cannot make a
// std::array<Index, 3> of a list of ints.
template <std::size_t rank>
dim3 grid_for(const Index (&extents)[rank], Block block) {
  static_assert(rank <= 3, "a grid has at most three dimensions");
  std::array<Index, 3> padded{1, 1, 1};
  std::copy_n(extents, rank, padded.begin());
  return grid_for(padded, block);
}

// The work of kernel<<<...>>>(arguments...) with at least `threads` threads in a row.
template <class Kernel, class... Arguments>
Work linear_launch(Kernel kernel, Index threads, const Launch& launch, Arguments... arguments) {
  const unsigned grid = blocks_for(threads, launch.block.x);
  return [=] { kernel<<<grid, launch.block.x, 0, launch.stream>>>(arguments...); };
}

template <class Body>
__global__ void call_for_item(Body body, Index items) {
  if (thread_x() < items) body(thread_x());
}

// The work of body(i) for each item, with a thread for each.
template <class Body>
Work for_each_item(Index items, const Launch& launch, const Body& body) {
  return linear_launch(call_for_item<Body>, items, launch, body, items);
}

// A launch with a thread for each point of a plane. A grid is at most 65535 blocks high, so a
// taller plane takes several launches; the kernel's last argument is the first row of each.
template <class Kernel, class... Arguments>
Work banded_launch(Kernel kernel, Index width, Index height, const Launch& launch,
                   Arguments... arguments) {
  const dim3 block = block_of(launch);
  const unsigned across = blocks_for(width, block.x);
  const Index band = max_grid_height * block.y;
  return [=] {
    for (Index first = 0; first < height; first += band) {
      const dim3 grid(across, ceil_div(std::min(band, height - first), block.y));
      kernel<<<grid, block, 0, launch.stream>>>(arguments..., first);
    }
  };
}

}  // namespace study
