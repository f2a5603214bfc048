// 3-point smoothing along rows in CUDA: smooth(left, centre, right) is 0.25 left + 0.5 centre +
// 0.25 right, and the end columns are copied. The problem p holds the grids `in` and `out`, in
// device memory, each of width x height cells with `pitch` from row to row. Index is a 64-bit
// integer.
#include "common/pack.hpp"
#include "common/workloads/stencil.hpp"
#include "native/support/graph.cuh"
#include "native/support/grid.cuh"

namespace study {
namespace {

template <class T>
__global__ void smooth_cells(Stencil<T> p, Index first_row) {
  const Index x = Index{blockIdx.x} * blockDim.x + threadIdx.x;
  const Index y = first_row + (Index{blockIdx.y} * blockDim.y + threadIdx.y);
  if (x < p.width && y < p.height) {
    const T* row = p.in + y * p.pitch;
    p.out[y * p.pitch + x] =
        x == 0 || x == p.width - 1 ? row[x] : smooth(row[x - 1], row[x], row[x + 1]);
  }
}

// A variant returns the lambda that is timed. It is called for each block of its sweep.
template <class T>
Work textbook(const Stencil<T>& p, const Launch& launch) {
  const dim3 block(launch.block.x, launch.block.y);
  const unsigned across = blocks_for(p.width, block.x);  // width / block.x, rounded up
  // A grid is at most 65535 blocks high, so a taller problem takes several launches.
  const Index rows_per_launch = Index{65535} * block.y;
  return [=] {
    for (Index first_row = 0; first_row < p.height; first_row += rows_per_launch) {
      const Index rows = std::min(rows_per_launch, p.height - first_row);
      const dim3 grid(across, ceil_div(rows, block.y));
      smooth_cells<<<grid, block>>>(p, first_row);
    }
  };
}
STUDY_NATIVE_VARIANT(Stencil, textbook, .summary = "a cell a thread", .blocks = stencil_blocks(),
                     .as_written = true);

// Sixteen bytes a thread fill the memory bus. The two neighbours outside the pack come from cache.
template <class T>
__device__ void smooth_pack_at(const T* in, T* out, Index width, Index pitch, Index pack, Index y) {
  constexpr int lanes = Pack<T>::size;
  const Index x = pack * lanes;
  if (x >= width) return;
  const T* from = in + y * pitch;
  T* to = out + y * pitch;
  // A row's last pack is read with its padding, since a branch here would make a warp wait twice.
  const Pack<T> centre = as_packs(from)[pack];
  const T before = x == 0 ? T{} : from[x - 1];
  const T after = x + lanes < width ? from[x + lanes] : T{};
  const Pack<T> result = smooth_pack(before, centre, after, x, width);
  if (x + lanes <= width) {
    as_packs(to)[pack] = result;
  } else {
    for (int i = 0; i < lanes - 1; ++i) {
      if (x + i < width) to[x + i] = result[i];
    }
  }
}

template <class T>
__global__ void smooth_packs(const T* in, T* out, Index width, Index pitch,
                             unsigned blocks_per_row) {
  const Index pack = Index{blockIdx.x % blocks_per_row} * blockDim.x + threadIdx.x;
  smooth_pack_at(in, out, width, pitch, pack, blockIdx.x / blocks_per_row);
}

template <class T>
__global__ void smooth_short_rows(Stencil<T> p, unsigned packs) {
  const unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i / packs < p.height) smooth_pack_at(p.in, p.out, p.width, p.pitch, i % packs, i / packs);
}

template <class T>
Work tuned(const Stencil<T>& p, const Launch& launch) {
  if (const Index packs = packs_in<T>(p.width); p.has_short_rows())
    return linear_launch(smooth_short_rows<T>, packs * p.height, launch, p, packs);
  const unsigned blocks_per_row = blocks_for(packs_in<T>(p.width), launch.block.x);
  const unsigned grid = checked_grid(blocks_per_row * p.height);
  return [=] {
    smooth_packs<<<grid, launch.block.x, 0, launch.stream>>>(p.in, p.out, p.width, p.pitch,
                                                             blocks_per_row);
  };
}
STUDY_NATIVE_VARIANT(Stencil, tuned, .summary = "16 bytes a thread", .blocks = linear_blocks());

// Bad on purpose: neighbouring threads take neighbouring rows.
template <class T>
__global__ void smooth_down_columns(Stencil<T> p, Index first_column) {
  const Index x = first_column + thread_y();
  const Index y = thread_x();
  if (x < p.width && y < p.height)
    p.out[y * p.pitch + x] = smooth_cell(p.in + y * p.pitch, x, p.width);
}

template <class T>
Work strided(const Stencil<T>& p, const Launch& launch) {
  return banded_launch(smooth_down_columns<T>, p.height, p.width, launch, p);
}
STUDY_NATIVE_VARIANT(Stencil, strided, .summary = "neighbouring threads in different rows",
                     .blocks = {{32, 8}}, .on_request = true);

// Bad on purpose: a serial loop nest moved into a kernel, so every thread does all of the work.
template <class T>
__global__ void walk_whole_grid(const T* in, T* out, Index width, Index height, Index pitch) {
  for (Index y = 0; y < height; ++y) {
    for (Index x = 0; x < width; ++x) out[y * pitch + x] = smooth_cell(in + y * pitch, x, width);
  }
}

template <class T>
Work redundant(const Stencil<T>& p, const Launch& launch) {
  p.require_brief_walk();
  const dim3 block = block_of(launch);
  const dim3 grid(blocks_for(p.width, block.x), blocks_for(p.height, block.y));
  return [=] {
    walk_whole_grid<<<grid, block, 0, launch.stream>>>(p.in, p.out, p.width, p.height, p.pitch);
  };
}
STUDY_NATIVE_VARIANT(Stencil, redundant, .summary = "every thread walks the whole grid",
                     .blocks = {{8, 8}}, .on_request = true);

template <class T>
Work graph(const Stencil<T>& p, const Launch& launch) {
  require_small_graph(p.steps);
  // The default stream cannot be captured, so these launch on launch.stream.
  const Work even = banded_launch(smooth_cells<T>, p.width, p.height, launch, p);
  const Work odd = banded_launch(smooth_cells<T>, p.width, p.height, launch, p.next_step());
  return as_graph(launch, [&] {
    for (int step = 0; step < p.steps; ++step) (step % 2 == 0 ? even : odd)();
  });
}
STUDY_NATIVE_VARIANT(Stencil, graph, .summary = "the textbook steps as a CUDA graph",
                     .blocks = {{256}, {8, 8}}, .all_steps = true, .on_request = true);

// Rows never mix, so a block can take one through all of its steps in shared memory.
template <class T>
__global__ void smooth_all_steps(const T* in, T* result, int width, Index pitch, int steps) {
  T* row = dynamic_shared<T>();
  T* next = row + width;
  const Index start = blockIdx.x * pitch;
  for (int x = threadIdx.x; x < width; x += blockDim.x) row[x] = in[start + x];
  __syncthreads();
  for (int step = 0; step < steps; ++step) {
    for (int x = threadIdx.x; x < width; x += blockDim.x) next[x] = smooth_cell(row, x, width);
    __syncthreads();
    T* const older = row;
    row = next;
    next = older;
  }
  for (int x = threadIdx.x; x < width; x += blockDim.x) result[start + x] = row[x];
}

template <class T>
Work fused(const Stencil<T>& p, const Launch& launch) {
  const std::size_t shared = granted_shared(smooth_all_steps<T>, 2 * p.width * sizeof(T));
  const unsigned grid = checked_grid(p.height);
  const unsigned block = std::min<Index>(round_up(p.width, warp_size), 256);
  return [=] {
    smooth_all_steps<<<grid, block, shared, launch.stream>>>(
        p.in, p.result(), static_cast<int>(p.width), p.pitch, p.steps);
  };
}
STUDY_NATIVE_VARIANT(Stencil, fused, .summary = "all steps in one kernel, a block a row",
                     .all_steps = true, .fuses_steps = true, .on_request = true);

}  // namespace
}  // namespace study
