#include "common/workloads/minloc.hpp"

#include "common/algorithms/gas_reduction.hpp"
#include "native/support/reduction.cuh"

namespace study {
namespace {

template <class Reduction, class T>
__global__ void reduce_cells(MinLoc<T> p, typename Reduction::Value* of_blocks) {
  auto value = Reduction::identity();
  for (Index i = thread_x(); i < p.cells; i += Index{gridDim.x} * blockDim.x)
    value = Reduction{}(value, Reduction::of(p.gas(i), i));
  value = reduce_block<Reduction>(value);
  if (threadIdx.x == 0) of_blocks[blockIdx.x] = value;
}

template <class Reduction, class Value>
__global__ void join_blocks(const Value* of_blocks, unsigned blocks, Value* result) {
  Value value = Reduction::identity();
  for (unsigned i = threadIdx.x; i < blocks; i += blockDim.x)
    value = Reduction{}(value, of_blocks[i]);
  value = reduce_block<Reduction>(value);
  if (threadIdx.x == 0) *result = value;
}

template <class T>
Work textbook(const MinLoc<T>& p, const Launch& launch) {
  require_whole_warps(launch.block);
  const int block = launch.block.x;
  const unsigned grid = striding_blocks(p.cells, block, launch);
  return p.with_reduction([&]<class Reduction, class Value>(Reduction, Value* result) {
    return deliver_to_host(
        result, launch, [=, of_blocks = launch.workspace<Value>(grid)](Value* to) {
          reduce_cells<Reduction><<<grid, block, 0, launch.stream>>>(p, of_blocks);
          join_blocks<Reduction><<<1, block, 0, launch.stream>>>(of_blocks, grid, to);
        });
  });
}
STUDY_NATIVE_VARIANT(MinLoc, textbook,
                     .summary = "a grid-stride loop, then a kernel that joins the blocks' values",
                     .blocks = minloc_blocks(), .as_written = true);

template <class T>
Work tuned(const MinLoc<T>& p, const Launch& launch) {
  return p.with_reduction([&]<class Reduction, class Value>(Reduction, Value* result) {
    const ReduceGas<Pointers, T, Reduction> partial(p);
    const GridReduction<Reduction, largest_gas_block, gas_blocks_per_multiprocessor> reduction(
        partial.items(), launch, resident_gas_threads);
    return deliver_to_host(result, launch, [=](Value* to) { reduction.queue(partial, to); });
  });
}
STUDY_NATIVE_VARIANT(MinLoc, tuned, .summary = "16-byte loads; the last block finishes",
                     .blocks = minloc_blocks());

}  // namespace
}  // namespace study
