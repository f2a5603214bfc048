// The whole solve in one kernel. Its blocks are all resident, and meet at a barrier where the other
// variants end a kernel.
#include "common/workloads/cg.hpp"

#include <cooperative_groups.h>

#include <array>

#include "native/support/sums.cuh"

namespace study {
namespace {

// Every thread gets the sum. A block may still read `of_blocks` until the next barrier.
template <class T>
__device__ T sum_across_grid(T value, T* of_blocks) {
  __shared__ T total;
  value = sum_across_block(value);
  if (threadIdx.x == 0) of_blocks[blockIdx.x] = value;
  cooperative_groups::this_grid().sync();
  value = 0;
  for (unsigned i = threadIdx.x; i < gridDim.x; i += blockDim.x) value += of_blocks[i];
  value = sum_across_block(value);
  if (threadIdx.x == 0) total = value;
  __syncthreads();
  return total;
}

template <class T>
struct Convergence {
  int iterations;
  T squared;
  T goal;
};

template <class T>
__global__ void __launch_bounds__(largest_summing_block, 1)
    solve_in_one_kernel(LinearSystem<T> s, T* of_blocks, Convergence<T>* reached) {
  const auto sum_over_own_rows = [&](const auto& term) {
    T sum = 0;
    for (Index i = thread_x(); i < s.a.rows; i += Index{gridDim.x} * blockDim.x) sum += term(i);
    return sum;
  };
  const auto start = [&](Index i) {
    s.start(i);
    return s.b[i] * s.b[i];
  };
  T squared = sum_across_grid(sum_over_own_rows(start), of_blocks);
  const T goal = s.goal_for(squared);
  int iteration = 0;
  for (; squared > goal && iteration < s.most_iterations; ++iteration) {
    const auto multiply = [&](Index i) {
      const T product = s.a.row_times(i, s.p);
      const T direction = s.p[i];
      s.q[i] = product;
      return direction * product;
    };
    const T alpha = squared / sum_across_grid(sum_over_own_rows(multiply), of_blocks + gridDim.x);
    const auto update_residual = [&](Index i) {
      const T residual = s.r[i] -= alpha * s.q[i];
      return residual * residual;
    };
    const T next = sum_across_grid(sum_over_own_rows(update_residual), of_blocks);
    const T beta = next / squared;
    for (Index i = thread_x(); i < s.a.rows; i += Index{gridDim.x} * blockDim.x) {
      const T direction = s.p[i];
      const T residual = s.r[i];
      s.x[i] += alpha * direction;
      s.p[i] = residual + beta * direction;
    }
    squared = next;
    cooperative_groups::this_grid().sync();
  }
  if (thread_x() == 0) *reached = {iteration, squared, goal};
}

template <class T>
Work persistent(const ConjugateGradient<T>& p, const Launch& launch) {
  require_whole_warps(launch.block);
  const auto kernel = solve_in_one_kernel<T>;
  int resident = 0;
  STUDY_CUDA(cudaOccupancyMaxActiveBlocksPerMultiprocessor(&resident, kernel, launch.block.x, 0));
  const unsigned grid =
      striding_blocks(p.system.a.rows, launch.block.x, launch, resident * launch.block.x);
  return [=, s = p.system, of_blocks = launch.workspace<T>(Index{2} * grid),
          reached = launch.workspace<Convergence<T>>(1)]() mutable {
    std::array<void*, 3> arguments{&s, static_cast<void*>(&of_blocks),
                                   static_cast<void*>(&reached)};
    STUDY_CUDA(cudaLaunchCooperativeKernel(kernel, grid, launch.block.x, arguments.data(), 0,
                                           launch.stream));
    const Convergence<T> last = fetch_scalar(reached, launch.stream);
    s.should_continue(last.iterations, last.squared, last.goal);  // which throws if it diverged
  };
}
STUDY_NATIVE_VARIANT(ConjugateGradient, persistent,
                     .summary = "one kernel, whose blocks meet at barriers",
                     .blocks = {{256}, {1024}}, .feature = "grid-wide barriers",
                     .way_back =
                         "write that loop as a CUDA kernel on the Views' data(), and start it with "
                         "cudaLaunchCooperativeKernel on space.cuda_stream()");

}  // namespace
}  // namespace study
