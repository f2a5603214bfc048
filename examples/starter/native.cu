#include <study/cuda.cuh>

#include "problem.hpp"

namespace {  // so that both models may have a variant of one name

using study::Index;  // a 64-bit integer

template <class T>
__global__ void update(const T* x, const T* y, T* z, Index n) {
  const Index i = Index{blockIdx.x} * blockDim.x + threadIdx.x;
  if (i < n) z[i] = 2 * x[i] + y[i];
}

// A variant returns the lambda that is timed. It is called for each of its `blocks`.
template <class T>
study::Work textbook(const Problem<T>& p, const study::Launch& launch) {
  const int block = launch.block.x;
  const unsigned grid = study::blocks_for(p.n, block);  // n / block, rounded up
  return [=] { update<<<grid, block>>>(p.x, p.y, p.z, p.n); };
}
STUDY_NATIVE_VARIANT(Problem, textbook, .blocks = study::linear_blocks(), .as_written = true);

}  // namespace
