#include "common/algorithms/ragged_tile.hpp"
#include "common/algorithms/register_tile.hpp"
#include "common/algorithms/tall_product.hpp"
#include "common/workloads/matmul.hpp"
#include "native/support/grid.cuh"
#include "native/support/sums.cuh"

namespace study {
namespace {

template <class T>
__global__ void multiply_elements(MatMul<T> p, int k, Index first_row) {
  const Index j = thread_x();
  const Index i = first_row + thread_y();
  if (i >= p.m || j >= p.n) return;
  T sum = 0;
  for (int l = 0; l < k; ++l) sum += p.a[i * k + l] * p.b[l * p.n + j];
  p.c[i * p.n + j] = sum;
}

template <class T>
Work textbook(const MatMul<T>& p, const Launch& launch) {
  return banded_launch(multiply_elements<T>, p.n, p.m, launch, p, checked_int(p.k));
}
STUDY_NATIVE_VARIANT(MatMul, textbook, .summary = "an element of C a thread",
                     .blocks = matmul_blocks(), .as_written = true);

template <class T, int side>
__global__ void __launch_bounds__(side* side) multiply_tiles(MatMul<T> p, unsigned across) {
  __shared__ T a[side][side];
  __shared__ T b[side][side];
  const unsigned x = threadIdx.x;
  const unsigned y = threadIdx.y;
  const Index i = Index{blockIdx.x / across} * side + y;
  const Index j = Index{blockIdx.x % across} * side + x;
  T sum = 0;
  for (Index first = 0; first < p.k; first += side) {
    a[y][x] = i < p.m && first + x < p.k ? p.a[i * p.k + first + x] : T{};
    b[y][x] = j < p.n && first + y < p.k ? p.b[(first + y) * p.n + j] : T{};
    __syncthreads();
    for (int l = 0; l < side; ++l) sum += a[y][l] * b[l][x];
    __syncthreads();
  }
  if (i < p.m && j < p.n) p.c[i * p.n + j] = sum;
}

template <class T>
Work tiled(const MatMul<T>& p, const Launch& launch) {
  return with_square_tile(launch.block, [&](auto side) -> Work {
    const unsigned across = blocks_for(p.n, side);
    const unsigned grid = checked_grid(across * ceil_div(p.m, side));
    const auto kernel = multiply_tiles<T, decltype(side)::value>;
    return [=] { kernel<<<grid, block_of(launch), 0, launch.stream>>>(p, across); };
  });
}
STUDY_NATIVE_VARIANT(MatMul, tiled, .summary = "square tiles in shared memory",
                     .blocks = matmul_tiles());

// Double buffering: the loads of the next slab overlap the arithmetic on this one.
template <class T>
__global__ void __launch_bounds__(TileShape<T>::threads, tile_blocks_per_multiprocessor<T>)
    multiply_in_registers(MatMul<T> problem) {
  const Matrices<Pointers, T> p(problem);
  constexpr int depth = TileShape<T>::depth;
  __shared__ Slab<T> slabs[2];
  RegisterTile<Pointers, T> tile;
  tile.start(p, blockIdx.x, threadIdx.x);
  tile.fetch(p);
  int turn = 0;
  const auto k = static_cast<int>(p.k);
  STUDY_UNROLL_TWICE
  for (int next = depth; next < k + depth; next += depth, turn ^= 1) {
    tile.stage(slabs[turn]);
    __syncthreads();
    if (next < k) tile.fetch(p);
    tile.multiply(slabs[turn]);
  }
  tile.store(p);
}

template <class Shape, class T>
__global__ void __launch_bounds__(Shape::threads, ragged_blocks_per_multiprocessor<Shape>)
    multiply_ragged(FlatMatrices<Pointers, T> p) {
  __shared__ RaggedSlab<Shape> slabs[2];
  RaggedTile<Shape> tile;
  int remaining = tile.start(p, blockIdx.x, threadIdx.x);
  tile.fetch(p, remaining);
  STUDY_NO_UNROLL
  for (int turn = 0; remaining > 0; turn ^= 1) {
    tile.stage(slabs[turn]);
    __syncthreads();
    remaining -= Shape::depth;
    if (remaining > 0) tile.fetch(p, remaining);
    tile.multiply(slabs[turn]);
  }
  tile.store(p, blockIdx.x);
}

template <class Shape, class T>
Work in_ragged_tiles(const MatMul<T>& p, Launch launch) {
  const FlatMatrices<Pointers, T> matrices(p, launch, Shape{});
  Work multiply = [=, grid = checked_grid(matrices.shares.blocks())] {
    multiply_ragged<Shape><<<grid, Shape::threads, 0, launch.stream>>>(matrices);
  };
  if (matrices.shares.parts == 1) return multiply;
  const AddPartialTiles<Pointers, T> add{matrices, Shape::rows, Shape::columns};
  launch.block = {adding_block_threads};
  return in_order({multiply, for_each_item(add.items(), launch, add)});
}

template <class T, int n>
__global__ void __launch_bounds__(tall_block_threads, tall_blocks_per_multiprocessor<T, n>)
    multiply_tall(TallMatrices<Pointers, T> p) {
  const Index row = Index{blockIdx.x} * blockDim.y + threadIdx.y;
  RowSums<T, n> sums;
  if (row < p.m) sums = partial_row<n>(p, row, threadIdx.x);
  for (int j = 0; j < n; ++j) {
    const T sum = sum_across_lanes<threads_per_tall_row>(sums.values[j]);
    if (row < p.m && threadIdx.x == 0) p.c(row * n + j) = sum;
  }
}

template <class T>
Work tuned(const MatMul<T>& p, const Launch& launch) {
  if (is_tall(p, launch)) {
    const unsigned grid = blocks_for(p.m, tall_rows_per_block);
    return with_column_count(p.n, [&](auto n) -> Work {
      const auto kernel = multiply_tall<T, decltype(n)::value>;
      return [=, matrices = TallMatrices<Pointers, T>(p)] {
        kernel<<<grid, dim3(threads_per_tall_row, tall_rows_per_block), 0, launch.stream>>>(
            matrices);
      };
    });
  }
  // In f64 these give a thread only 4x4 sums, where a ragged tile gives it 8x8.
  if constexpr (std::is_same_v<T, float>) {
    using Shape = TileShape<T>;
    if (Shape::suits(p, launch, tile_blocks_per_multiprocessor<T>)) {
      const unsigned grid = checked_grid(Shape::count(p));
      return [=] { multiply_in_registers<<<grid, Shape::threads, 0, launch.stream>>>(p); };
    }
  }
  return with_product_shape(
      p, launch, [&]<class Ragged>(Ragged) { return in_ragged_tiles<Ragged>(p, launch); });
}
STUDY_NATIVE_VARIANT(MatMul, tuned, .summary = "register tiles of a shape that suits the product");

}  // namespace
}  // namespace study
