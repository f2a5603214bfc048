#include "common/workloads/reduce2d.hpp"
#include "native/support/sums.cuh"

namespace study {
namespace {

template <class T>
__global__ void sum_rows(Reduce2D<T> p) {
  const T* row = p.cells + blockIdx.x * p.width;
  T sum = 0;
  for (Index x = threadIdx.x; x < p.width; x += blockDim.x) sum += row[x];
  sum = sum_across_block(sum);
  if (threadIdx.x == 0) atomicAdd(p.result, sum);
}

template <class T>
Work textbook(const Reduce2D<T>& p, const Launch& launch) {
  require_whole_warps(launch.block);
  const unsigned grid = checked_grid(p.height);
  return [=] {
    STUDY_CUDA(cudaMemsetAsync(p.result, 0, sizeof(T), launch.stream));
    sum_rows<<<grid, launch.block.x, 0, launch.stream>>>(p);
  };
}
STUDY_NATIVE_VARIANT(Reduce2D, textbook, .summary = "a block a row, then an atomic add",
                     .blocks = linear_blocks(), .as_written = true);

template <class T>
Work tuned(const Reduce2D<T>& p, const Launch& launch) {
  return grid_sum(SumOfPacks<Pointers, T, false>(p.cells, nullptr, p.count()), p.result, launch);
}
STUDY_NATIVE_VARIANT(Reduce2D, tuned, .summary = "one flat array, 16-byte loads",
                     .blocks = linear_blocks());

}  // namespace
}  // namespace study
