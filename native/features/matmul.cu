// The f64 product on the tensor cores, fed by asynchronous copies. In f32 they would round the
// inputs to 10 bits, which is another problem.
#include "common/algorithms/ragged_tile.hpp"
#include "native/support/features.cuh"

namespace study {
namespace {

// Four warps each compute a quarter of the tile.
struct TensorShape : ProductShape<double, 64, 64, 16, 8, 16, 3> {
  static constexpr int warp_side = 32;
  static constexpr int stages = 3;
};

// The spare columns keep the reads of a half-warp in different banks.
template <int rows, int columns>
struct TensorOperand {
  double cells[rows][columns + 4];

  // Starts copying it, `width` elements at a time. What lies outside the matrix becomes zero.
  template <int width>
  __device__ void fetch(const double* corner, Index pitch, int rows_left, int columns_left) {
    constexpr int across = columns / width;
    constexpr int rows_at_once = TensorShape::threads / across;
    const int column = threadIdx.x % across * width;
    const int row = threadIdx.x / across;
    const int own_rows = column < columns_left ? rows_left - row : 0;
    const double* next = corner + row * pitch + column;
#pragma unroll
    for (int i = 0; i < rows; i += rows_at_once, next += rows_at_once * pitch)
      copy_async<8 * width>(&cells[row + i][column], next, i < own_rows);
  }
};

struct TensorSlab {
  TensorOperand<TensorShape::rows, TensorShape::depth> a;
  TensorOperand<TensorShape::depth, TensorShape::columns> b;
};

// A warp adds the product of 16x8 and 8x8 elements to 16x8 sums. Each lane holds a few of each.
__device__ void multiply_fragments([[maybe_unused]] double (&sums)[4],
                                   [[maybe_unused]] const double (&a)[4],
                                   [[maybe_unused]] const double (&b)[2]) {
#if __CUDA_ARCH__ >= 900
  asm("mma.sync.aligned.m16n8k8.row.col.f64.f64.f64.f64 {%0,%1,%2,%3}, {%4,%5,%6,%7}, {%8,%9}, "
      "{%0,%1,%2,%3};"
      : "+d"(sums[0]), "+d"(sums[1]), "+d"(sums[2]), "+d"(sums[3])
      : "d"(a[0]), "d"(a[1]), "d"(a[2]), "d"(a[3]), "d"(b[0]), "d"(b[1]));
#elif __CUDA_ARCH__ >= 800
#pragma unroll
  for (int i = 0; i < 4; ++i) {
    asm("mma.sync.aligned.m8n8k4.row.col.f64.f64.f64.f64 {%0,%1}, {%2}, {%3}, {%0,%1};"
        : "+d"(sums[i % 2 * 2]), "+d"(sums[i % 2 * 2 + 1])
        : "d"(a[i]), "d"(b[i / 2]));
  }
#endif
}

// A lane's sums in its warp's quarter of the tile.
class TensorSums {
  static constexpr int down = TensorShape::warp_side / 16;
  static constexpr int across = TensorShape::warp_side / 8;

 public:
  // Adds the product over eight places along K, from `first` on.
  __device__ void multiply(const TensorSlab& slab, int first) {
    double a[down][4];
    double b[across][2];
#pragma unroll
    for (int i = 0; i < down * 4; ++i)
      a[i / 4][i % 4] = slab.a.cells[row_ + i / 4 * 16 + i % 2 * 8][first + part_ + i % 4 / 2 * 4];
#pragma unroll
    for (int j = 0; j < across * 2; ++j)
      b[j / 2][j % 2] = slab.b.cells[first + part_ + j % 2 * 4][left_ + j / 2 * 8 + group_];
#pragma unroll
    for (int i = 0; i < down * across; ++i)
      multiply_fragments(sums_[i / across][i % across], a[i / across], b[i % across]);
  }

  __device__ void store(double* corner, Index pitch, int rows_left, int columns_left) const {
#pragma unroll
    for (int i = 0; i < down * across * 4; ++i) {
      const int y = row_ + i / 4 / across * 16 + i % 4 / 2 * 8;
      const int x = left_ + i / 4 % across * 8 + 2 * part_ + i % 2;
      if (y < rows_left && x < columns_left)
        corner[y * pitch + x] = sums_[i / 4 / across][i / 4 % across][i % 4];
    }
  }

 private:
  // The instruction takes the lanes as eight groups of four.
  int group_ = threadIdx.x % warp_size / 4;
  int part_ = threadIdx.x % 4;
  int row_ = threadIdx.x / warp_size / 2 * TensorShape::warp_side + group_;
  int left_ = threadIdx.x / warp_size % 2 * TensorShape::warp_side;
  double sums_[down][across][4]{};
};

// Two slabs are on their way while a third is multiplied.
template <int width>
__global__ void __launch_bounds__(TensorShape::threads, TensorShape::blocks)
    multiply_on_tensor_cores(FlatMatrices<Pointers, double> p) {
  using Shape = TensorShape;
  auto* slabs = dynamic_shared<TensorSlab>();
  const auto following = [](int stage) { return stage + 1 == Shape::stages ? 0 : stage + 1; };
  const TileShares::Share share = p.shares.of_block(blockIdx.x, p.k);
  const int top = share.tile_row * Shape::rows;
  const int left = share.tile_column * Shape::columns;
  const double* a = &p.a(Index{top} * p.k + share.first);
  const double* b = &p.b(Index{share.first} * p.n + left);
  int unfetched = share.length;
  int filling = 0;
  const auto fetch = [&] {
    if (unfetched > 0) {
      slabs[filling].a.fetch<width>(a, p.k, p.m - top, unfetched);
      slabs[filling].b.fetch<width>(b, p.n, unfetched, p.n - left);
    }
    __pipeline_commit();
    a += Shape::depth;
    b += Index{p.n} * Shape::depth;
    unfetched -= Shape::depth;
    filling = following(filling);
  };
  for (int i = 1; i < Shape::stages; ++i) fetch();
  TensorSums sums;
#pragma unroll 1
  for (int done = 0, turn = 0; done < share.length; done += Shape::depth, turn = following(turn)) {
    __pipeline_wait_prior(Shape::stages - 2);
    __syncthreads();
    sums.multiply(slabs[turn], 0);
    fetch();  // here, where the tensor cores are busy
    sums.multiply(slabs[turn], 8);
  }
  const bool is_partial = blockIdx.x >= p.shares.whole_tiles;
  sums.store(is_partial
                 ? &p.partial_tiles(Index{blockIdx.x - p.shares.whole_tiles} * Shape::elements)
                 : &p.c(Index{top} * p.n + left),
             is_partial ? Shape::columns : p.n, p.m - top, p.n - left);
}

Work tensor_cores(const MatMul<double>& p, Launch launch) {
  require_capability(ampere);
  const FlatMatrices<Pointers, double> matrices(p, launch, TensorShape{});
  // Only rows of even length all start on 16 bytes.
  const auto kernel =
      p.k % 2 == 0 && p.n % 2 == 0 ? multiply_on_tensor_cores<2> : multiply_on_tensor_cores<1>;
  const std::size_t shared = granted_shared(kernel, TensorShape::stages * sizeof(TensorSlab));
  Work multiply = [=, grid = checked_grid(matrices.shares.blocks())] {
    kernel<<<grid, TensorShape::threads, shared, launch.stream>>>(matrices);
  };
  if (matrices.shares.parts == 1) return multiply;
  const AddPartialTiles<Pointers, double> add{matrices, TensorShape::rows, TensorShape::columns};
  launch.block = {adding_block_threads};
  return in_order({multiply, for_each_item(add.items(), launch, add)});
}

Work tensor_cores(const MatMul<float>& /*p*/, const Launch& /*launch*/) {
  require_capability(ampere);
  throw Unsupported("the tensor cores have no full f32");
}
STUDY_NATIVE_VARIANT(MatMul, tensor_cores,
                     .summary = "f64 tensor cores, fed by asynchronous copies",
                     .feature = "tensor cores",
                     .way_back =
                         "call cublasDgemm on the Views' data(), after "
                         "cublasSetStream(handle, space.cuda_stream())");

}  // namespace
}  // namespace study
