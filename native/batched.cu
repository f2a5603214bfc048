#include "common/workloads/batched.hpp"

#include "common/algorithms/small_solves.hpp"
#include "native/support/grid.cuh"

namespace study {
namespace {

// The order is known only at run time, so the matrix is in local memory.
template <class T>
__global__ void solve_in_threads(Batched<T> p) {
  const Index s = thread_x();
  if (s >= p.systems) return;
  const int n = p.order;
  T local[largest_order * (largest_order + 1)];
  const auto at = [&](int i, int j) -> T& { return local[j * n + i]; };
  for (int i = 0; i < n; ++i) {
    for (int j = 0; j < n; ++j) at(i, j) = p.a[(s * n + j) * n + i];
    at(i, n) = p.b[s * n + i];
  }
  solve_in_place(n, at);
  for (int i = 0; i < n; ++i) p.x[s * n + i] = at(i, n);
}

template <class T>
Work textbook(const Batched<T>& p, const Launch& launch) {
  return linear_launch(solve_in_threads<T>, p.systems, launch, p);
}
STUDY_NATIVE_VARIANT(Batched, textbook, .summary = "a system a thread, in a local array",
                     .blocks = {{128}, {256}}, .as_written = true);

template <class T>
Work registers(const Batched<T>& p, const Launch& launch) {
  return with_capacity<largest_order_in_one_thread>(p.order, [&](auto capacity) {
    using Solve = SolveInRegisters<Pointers, T, decltype(capacity)::value>;
    return for_each_item(p.systems, launch, Solve{Systems<Pointers, T>(p)});
  });
}
STUDY_NATIVE_VARIANT(Batched, registers, .summary = "a system a thread, in registers",
                     .blocks = {{64}, {128}});

// Gauss-Jordan elimination, with the rows shared out among the block's threads.
template <class T>
__global__ void solve_in_blocks(Batched<T> p) {
  const Index s = blockIdx.x;
  const int n = p.order;
  T* shared = dynamic_shared<T>();
  const auto at = [&](int i, int j) -> T& { return shared[j * n + i]; };
  for (int i = threadIdx.x; i < n; i += blockDim.x) {
    for (int j = 0; j < n; ++j) at(i, j) = p.a[(s * n + j) * n + i];
    at(i, n) = p.b[s * n + i];
  }
  for (int k = 0; k < n; ++k) {
    __syncthreads();
    for (int i = threadIdx.x; i < n; i += blockDim.x) {
      if (i == k) continue;
      const T factor = at(i, k) / at(k, k);
      for (int j = k + 1; j <= n; ++j) at(i, j) -= factor * at(k, j);
    }
  }
  for (int i = threadIdx.x; i < n; i += blockDim.x) p.x[s * n + i] = at(i, n) / at(i, i);
}

template <class T>
Work shared(const Batched<T>& p, const Launch& launch) {
  const unsigned grid = checked_grid(p.systems);
  const std::size_t bytes = sizeof(T) * p.order * (p.order + 1);
  return [=] { solve_in_blocks<<<grid, launch.block.x, bytes, launch.stream>>>(p); };
}
STUDY_NATIVE_VARIANT(Batched, shared, .summary = "a system a block, in shared memory",
                     .blocks = {{32}});

// A system lies within one warp, so the warp's barrier is enough.
template <class T, int capacity>
__global__ void __launch_bounds__(row_block_threads, RowsOfSystem<T, capacity>::least_blocks)
    solve_by_rows(Systems<Pointers, T> p) {
  __shared__ typename RowsOfSystem<T, capacity>::Pivots pivots;
  RowsOfSystem<T, capacity> rows;
  rows.load(p, blockIdx.x, threadIdx.x);
#pragma unroll
  for (int pivot = 0; pivot < capacity; ++pivot) {
    if (pivot >= p.order) break;
    rows.share(pivot, pivots, threadIdx.x);
    __syncwarp();
    rows.eliminate(pivot, pivots, threadIdx.x);
  }
  rows.store(p, blockIdx.x, threadIdx.x);
}

template <class T>
Work tuned(const Batched<T>& p, const Launch& launch) {
  return with_capacity<largest_order>(p.order, [&](auto capacity) -> Work {
    const auto kernel = solve_by_rows<T, decltype(capacity)::value>;
    const unsigned grid =
        blocks_for(p.systems, RowsOfSystem<T, decltype(capacity)::value>::systems_per_block);
    return [=, systems = Systems<Pointers, T>(p)] {
      kernel<<<grid, row_block_threads, 0, launch.stream>>>(systems);
    };
  });
}
STUDY_NATIVE_VARIANT(Batched, tuned, .summary = "one or two rows a thread, in registers");

}  // namespace
}  // namespace study
