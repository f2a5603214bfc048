#include "common/workloads/lbm.hpp"

#include "common/algorithms/lattice_cells.hpp"
#include "native/support/grid.cuh"

namespace study {
namespace {

// With `cell_major`, the 19 populations of a cell lie together, as a CPU code has them.
template <bool cell_major, class T>
__global__ void stream_and_collide(LatticeBoltzmann<T> p, const T* in, T* out) {
  const int x = blockIdx.x * blockDim.x + threadIdx.x;
  const int y = blockIdx.y * blockDim.y + threadIdx.y;
  const int z = blockIdx.z * blockDim.z + threadIdx.z;
  if (x >= p.width || y >= p.height || z >= p.depth) return;
  const auto at = [&](int i, int j, int k, int q) {
    return cell_major ? p.index(i, j, k, 0) * lbm_directions + q : p.index(i, j, k, q);
  };
  T f[lbm_directions];
#pragma unroll
  for (int q = 0; q < lbm_directions; ++q) {
    f[q] = in[at(upstream(x, q, 0, p.width), upstream(y, q, 1, p.height),
                 upstream(z, q, 2, p.depth), q)];
  }
  collide(f);
#pragma unroll
  for (int q = 0; q < lbm_directions; ++q) out[at(x, y, z, q)] = f[q];
}

template <class T>
Work textbook(const LatticeBoltzmann<T>& p, const Launch& launch) {
  const dim3 grid = grid_for({p.width, p.height, p.depth}, launch.block);
  return [=] {
    stream_and_collide<false><<<grid, block_of(launch), 0, launch.stream>>>(p, p.in, p.out);
  };
}
STUDY_NATIVE_VARIANT(LatticeBoltzmann, textbook, .summary = "a cell a thread",
                     .blocks = lbm_blocks(), .as_written = true);

template <class T>
__global__ void swap_indices(const T* from, T* to, Index inner, Index outer) {
  const Index i = thread_x();
  if (i < inner * outer) to[i % inner * outer + i / inner] = from[i];
}

template <class T>
Work cell_major(const LatticeBoltzmann<T>& p, const Launch& launch) {
  const dim3 grid = grid_for({p.width, p.height, p.depth}, launch.block);
  const Index count = p.cells * lbm_directions;
  T* in = launch.workspace<T>(count);
  T* out = launch.workspace<T>(count);
  launch.before(linear_launch(swap_indices<T>, count, launch, p.in, in, p.cells, lbm_directions));
  launch.after(linear_launch(swap_indices<T>, count, launch, out, p.out, lbm_directions, p.cells));
  return
      [=] { stream_and_collide<true><<<grid, block_of(launch), 0, launch.stream>>>(p, in, out); };
}
STUDY_NATIVE_VARIANT(LatticeBoltzmann, cell_major, .summary = "a cell's populations lie together",
                     .blocks = {{64, 2, 2}}, .based_on = "textbook");

template <class T>
Work tuned(const LatticeBoltzmann<T>& p, const Launch& launch) {
  return for_each_item(p.cells, launch, StepLatticeCell<Pointers, T>(p));
}
STUDY_NATIVE_VARIANT(LatticeBoltzmann, tuned, .summary = "one flat range of cells",
                     .blocks = lbm_flat_blocks());

}  // namespace
}  // namespace study
