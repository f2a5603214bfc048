#include "common/algorithms/transpose_tiles.hpp"
#include "common/workloads/transpose.hpp"
#include "native/support/grid.cuh"

namespace study {
namespace {

template <class T>
__global__ void move_elements(Transpose<T> p, Index first_row) {
  const Index x = thread_x();
  const Index y = first_row + thread_y();
  if (x < p.width && y < p.height) p.out[x * p.height + y] = p.in[y * p.width + x];
}

template <class T>
Work textbook(const Transpose<T>& p, const Launch& launch) {
  return banded_launch(move_elements<T>, p.width, p.height, launch, p);
}
STUDY_NATIVE_VARIANT(Transpose, textbook, .summary = "an element a thread",
                     .blocks = transpose_blocks(), .as_written = true);

template <class Tile, class T>
__global__ void __launch_bounds__(Tile::threads, transpose_blocks_per_multiprocessor<Tile>)
    move_tiles(TransposeArrays<Pointers, T> p, typename Tile::Grid grid) {
  __shared__ Tile tile;
  tile.load(p, grid, blockIdx.x, threadIdx.x);
  __syncthreads();
  tile.store(p, grid, blockIdx.x, threadIdx.x);
}

template <class Tile, class T>
Work through_tiles(const Transpose<T>& p, const Launch& launch) {
  const typename Tile::Grid grid(p.width, p.height);
  const unsigned blocks = checked_grid(grid.count);
  const TransposeArrays<Pointers, T> arrays(p);
  return [=] { move_tiles<Tile><<<blocks, Tile::threads, 0, launch.stream>>>(arrays, grid); };
}

template <class T>
Work tiled(const Transpose<T>& p, const Launch& launch) {
  return through_tiles<ElementTile<T>>(p, launch);
}
STUDY_NATIVE_VARIANT(Transpose, tiled, .summary = "32x32 tiles in shared memory");

template <class T>
Work tuned(const Transpose<T>& p, const Launch& launch) {
  return with_best_tile(
      p, [&]<class Tile>(std::type_identity<Tile>) { return through_tiles<Tile>(p, launch); });
}
STUDY_NATIVE_VARIANT(
    Transpose, tuned,
    .summary = "tiles of 16-byte packs, or larger tiles or strips where those do not fit");

}  // namespace
}  // namespace study
