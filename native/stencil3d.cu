#include "common/algorithms/heat_column.hpp"
#include "common/workloads/stencil3d.hpp"
#include "native/support/grid.cuh"

namespace study {
namespace {

template <class T>
__global__ void step_cells(Stencil3D<T> p) {
  const Index x = thread_x();
  const Index y = thread_y();
  const Index z = thread_z();
  if (x < p.width && y < p.height && z < p.depth) p.step_cell(x, y, z);
}

template <class T>
Work textbook(const Stencil3D<T>& p, const Launch& launch) {
  const dim3 grid = grid_for({p.width, p.height, p.depth}, launch.block);
  return [=] { step_cells<<<grid, block_of(launch), 0, launch.stream>>>(p); };
}
STUDY_NATIVE_VARIANT(Stencil3D, textbook, .summary = "a cell a thread",
                     .blocks = stencil3d_blocks(), .as_written = true);

template <int planes, class T>
__global__ void __launch_bounds__(largest_column_block, column_blocks_per_multiprocessor)
    step_columns(HeatArrays<Pointers, T, int> p, Index packs, Index bands, Index layers) {
  if (thread_x() < packs && thread_y() < bands && thread_z() < layers)
    step_column<planes>(p, thread_x(), thread_y(), thread_z());
}

template <int planes, class T>
Work tuned(const Stencil3D<T>& p, const Launch& launch) {
  const auto extents = column_extents(p, planes, launch.block);
  const dim3 grid = grid_for(extents, launch.block);
  const HeatArrays<Pointers, T, int> arrays(p);
  return [=] {
    step_columns<planes>
        <<<grid, block_of(launch), 0, launch.stream>>>(arrays, extents[0], extents[1], extents[2]);
  };
}
STUDY_NATIVE_VARIANT(Stencil3D, tuned<deep_column>,
                     .summary = "16 bytes in each of two rows of three planes a thread",
                     .blocks = heat_column_blocks());
STUDY_NATIVE_VARIANT(Stencil3D, tuned<shallow_column>, .name = "tuned-shallow",
                     .summary = "16 bytes in each of two rows of two planes a thread",
                     .blocks = heat_column_blocks());

}  // namespace
}  // namespace study
