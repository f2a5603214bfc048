#include "common/algorithms/spmv_tile.hpp"
#include "common/workloads/spmv.hpp"
#include "native/support/sums.cuh"

namespace study {
namespace {

template <class T>
__global__ void multiply_rows(SpMV<T> p) {
  const Index row = thread_x();
  if (row < p.a.rows) p.y[row] = p.a.row_times(row, p.x);
}

template <class T>
Work textbook(const SpMV<T>& p, const Launch& launch) {
  return linear_launch(multiply_rows<T>, p.a.rows, launch, p);
}
STUDY_NATIVE_VARIANT(SpMV, textbook, .summary = "a row a thread", .blocks = {{256}, {128}},
                     .as_written = true);

template <class T>
__global__ void multiply_in_lanes(SpMV<T> p) {
  const Index row = Index{blockIdx.x} * blockDim.y + threadIdx.y;
  T sum = 0;
  if (row < p.a.rows) {
    const int end = p.a.offsets[row + 1];
    for (int i = p.a.offsets[row] + threadIdx.x; i < end; i += blockDim.x)
      sum += p.a.values[i] * p.x[p.a.indices[i]];
  }
  for (int distance = blockDim.x / 2; distance > 0; distance /= 2)
    sum += __shfl_xor_sync(~0U, sum, distance);
  if (row < p.a.rows && threadIdx.x == 0) p.y[row] = sum;
}

template <class T>
Work vector(const SpMV<T>& p, const Launch& launch) {
  require_lanes(launch.block);
  require_whole_warps(launch.block);
  const unsigned grid = blocks_for(p.a.rows, launch.block.y);
  return [=] { multiply_in_lanes<<<grid, block_of(launch), 0, launch.stream>>>(p); };
}
STUDY_NATIVE_VARIANT(SpMV, vector, .summary = "a row for each group of lanes",
                     .blocks = spmv_blocks());

constexpr int entries_per_load = 2;
constexpr int spmv_blocks_per_multiprocessor =
    resident_blocks(8, spmv_threads, sizeof(SpmvTile<double, entries_per_load>));

template <class T>
__global__ void find_first_rows(SpmvTiling<Pointers, T, entries_per_load> tiling) {
  if (thread_x() <= tiling.count) tiling.find_first_row(thread_x());
}

// Marks the matrix's cache lines as first to be evicted, so that the cache keeps x.
struct LoadOnce {
  template <class Group>
  __device__ Group operator()(const Group& from) const {
    using Words = std::conditional_t<sizeof(Group) == 16, int4, int2>;
    const Words words = __ldcs(reinterpret_cast<const Words*>(&from));
    Group loaded;
    memcpy(&loaded, &words, sizeof loaded);
    return loaded;
  }
};

template <class T>
__global__ void __launch_bounds__(spmv_threads, spmv_blocks_per_multiprocessor)
    multiply_tiles(SpmvTiling<Pointers, T, entries_per_load> tiling) {
  __shared__ SpmvTile<T, entries_per_load> tile;
  tile.multiply(tiling, blockIdx.x, threadIdx.x, LoadOnce{});
  __syncthreads();
  tile.sum_rows(tiling, blockIdx.x, threadIdx.x);
}

template <class T>
__global__ void add_carries(SpmvTiling<Pointers, T, entries_per_load> tiling) {
  const Index tile = thread_x();
  if (tile > 0 && tile < tiling.count)
    atomicAdd(&tiling.y(tiling.first_rows(tile) - 1), tiling.carries(tile));
}

template <class T>
Work tuned(const SpMV<T>& p, const Launch& launch) {
  const SpmvTiling<Pointers, T, entries_per_load> tiling(p, launch);
  const unsigned over_tiles = blocks_for(tiling.count + 1, spmv_threads);
  find_first_rows<<<over_tiles, spmv_threads, 0, launch.stream>>>(tiling);
  return [=] {
    multiply_tiles<<<tiling.count, spmv_threads, 0, launch.stream>>>(tiling);
    add_carries<<<over_tiles, spmv_threads, 0, launch.stream>>>(tiling);
  };
}
STUDY_NATIVE_VARIANT(SpMV, tuned, .summary = "equal numbers of entries a block");

}  // namespace
}  // namespace study
