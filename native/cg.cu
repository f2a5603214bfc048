#include "common/workloads/cg.hpp"
#include "native/support/graph.cuh"
#include "native/support/sums.cuh"

namespace study {
namespace {

template <class Body>
__global__ void for_each_row(Body body, Index rows) {
  const Index i = thread_x();
  if (i < rows) body(i);
}

template <class Body>
void queue_for_each(const Body& body, Index rows, int block, cudaStream_t stream) {
  for_each_row<<<blocks_for(rows, block), block, 0, stream>>>(body, rows);
}

template <class T>
struct SolverOperations {
  LinearSystem<T> system;
  Launch launch;
  T* scalar;

  void start() const {
    queue_for_each([s = system] __device__(Index i) { s.start(i); }, system.a.rows, launch.block.x,
                   launch.stream);
  }

  void multiply() const {
    queue_for_each([s = system] __device__(Index i) { s.q[i] = s.a.row_times(i, s.p); },
                   system.a.rows, launch.block.x, launch.stream);
  }

  T dot(const T* u, const T* v) const {
    queue_atomic_sum(sum_of_products<Pointers>(u, v, system.a.rows), scalar, launch);
    return fetch_scalar(scalar, launch.stream);
  }

  void axpby(T alpha, const T* u, T beta, T* v) const {
    queue_for_each([=] __device__(Index i) { v[i] = alpha * u[i] + beta * v[i]; }, system.a.rows,
                   launch.block.x, launch.stream);
  }
};

template <class T>
Work textbook(const ConjugateGradient<T>& p, const Launch& launch) {
  require_whole_warps(launch.block);
  return [operations = SolverOperations<T>{p.system, launch, launch.workspace<T>(1)}] {
    solve_step_by_step(operations.system, operations);
  };
}
STUDY_NATIVE_VARIANT(ConjugateGradient, textbook,
                     .summary = "a kernel an operation, scalars on the host", .blocks = {{256}},
                     .as_written = true);

template <class T>
struct FusedLaunches {
  static constexpr int row_block = 256;  // launch.block applies only to the kernels that sum
  Index rows;
  Launch launch;
  GridSum<T> grid_sum{rows, launch, fused_resident_threads};

  template <class PartialSum>
  void sum(const PartialSum& partial_sum, const PointerArray<T>& result) const {
    grid_sum.queue(partial_sum, result.data());
  }
  template <class Body>
  void for_each(const Body& body) const {
    queue_for_each(body, rows, row_block, launch.stream);
  }
  T fetch(const PointerArray<T>& scalar) const {
    return fetch_scalar(scalar.data(), launch.stream);
  }
  void store(const PointerArray<T>& scalar, T value) const {
    STUDY_CUDA(cudaMemcpyAsync(scalar.data(), &value, sizeof value, cudaMemcpyHostToDevice,
                               launch.stream));
  }
};

template <class T>
Work tuned(const ConjugateGradient<T>& p, const Launch& launch) {
  const FusedIteration<Pointers, T> step(p.system, launch);
  const FusedLaunches<T> launches{p.system.a.rows, launch};
  return solve_fused(p.system, step, launches, [=] { queue_iterations(step, launches); });
}
STUDY_NATIVE_VARIANT(ConjugateGradient, tuned,
                     .summary = "three fused kernels, scalars on the device",
                     .blocks = {{256}, {512}, {640}, {1024}});

template <class T>
Work graph(const ConjugateGradient<T>& p, const Launch& launch) {
  const FusedIteration<Pointers, T> step(p.system, launch);
  const FusedLaunches<T> launches{p.system.a.rows, launch};
  return solve_fused(p.system, step, launches,
                     as_graph(launch, [=] { queue_iterations(step, launches); }));
}
STUDY_NATIVE_VARIANT(ConjugateGradient, graph,
                     .summary = "the fused kernels, replayed as a CUDA graph", .blocks = {{512}},
                     .based_on = "tuned");

}  // namespace
}  // namespace study
