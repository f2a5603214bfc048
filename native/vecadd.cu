// c[i] = a[i] + b[i] in CUDA. The problem p holds the three arrays, in device memory, and their
// length n. Index is a 64-bit integer.
#include "common/algorithms/elementwise.hpp"
#include "common/workloads/vecadd.hpp"
#include "native/support/grid.cuh"

namespace study {
namespace {

template <class T>
__global__ void add_elements(const T* a, const T* b, T* c, Index n) {
  const Index i = Index{blockIdx.x} * blockDim.x + threadIdx.x;
  if (i < n) c[i] = a[i] + b[i];
}

// A variant returns the lambda that is timed. It is called for each block size of its sweep.
template <class T>
Work textbook(const VecAdd<T>& p, const Launch& launch) {
  const int block = launch.block.x;
  const unsigned grid = blocks_for(p.n, block);  // n / block, rounded up
  return [=] { add_elements<<<grid, block>>>(p.a, p.b, p.c, p.n); };
}
STUDY_NATIVE_VARIANT(VecAdd, textbook, .summary = "an element a thread", .blocks = linear_blocks(),
                     .as_written = true);

template <class T>
__global__ void add_packs(const T* a, const T* b, T* c, Index n) {
  map_pack(
      thread_x(), n, [](T x, T y) { return x + y; }, PackedPointer<T*>(c, n),
      PackedPointer<const T*>(a, n), PackedPointer<const T*>(b, n));
}

template <class T>
Work tuned(const VecAdd<T>& p, const Launch& launch) {
  return linear_launch(add_packs<T>, packs_in<T>(p.n), launch, p.a, p.b, p.c, p.n);
}
STUDY_NATIVE_VARIANT(VecAdd, tuned, .summary = "16 bytes a thread", .blocks = linear_blocks());

// Bad on purpose: odd blocks exit, and even blocks do their work too.
template <class T>
__global__ void add_in_even_blocks(const T* a, const T* b, T* c, Index n) {
  if (blockIdx.x % 2 == 1) return;
  const Index own = thread_x();
  const Index next = own + blockDim.x;
  if (own < n) c[own] = a[own] + b[own];
  if (next < n) c[next] = a[next] + b[next];
}

template <class T>
Work idle_blocks(const VecAdd<T>& p, const Launch& launch) {
  const unsigned grid = blocks_for(p.n, launch.block.x);
  return
      [=] { add_in_even_blocks<<<grid, launch.block.x, 0, launch.stream>>>(p.a, p.b, p.c, p.n); };
}
STUDY_NATIVE_VARIANT(VecAdd, idle_blocks, .summary = "odd blocks exit, even ones work double",
                     .blocks = {{256}}, .on_request = true);

template <class T>
__global__ void add_pairs(const T* a, const T* b, T* c, Index n) {
  const Index i = 2 * thread_x();
  if (i < n) c[i] = a[i] + b[i];
  if (i + 1 < n) c[i + 1] = a[i + 1] + b[i + 1];
}

template <class T>
Work pairs(const VecAdd<T>& p, const Launch& launch) {
  return linear_launch(add_pairs<T>, ceil_div(p.n, 2), launch, p.a, p.b, p.c, p.n);
}
STUDY_NATIVE_VARIANT(VecAdd, pairs, .summary = "two adjacent elements a thread", .blocks = {{256}},
                     .on_request = true);

}  // namespace
}  // namespace study
