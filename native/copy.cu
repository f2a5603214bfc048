#include "common/algorithms/elementwise.hpp"
#include "common/workloads/copy.hpp"
#include "native/support/grid.cuh"

namespace study {
namespace {

template <class T>
__global__ void copy_elements(Copy<T> p) {
  const Index i = thread_x();
  if (i < p.n) p.c[i] = p.a[i];
}

template <class T>
Work textbook(const Copy<T>& p, const Launch& launch) {
  return linear_launch(copy_elements<T>, p.n, launch, p);
}
STUDY_NATIVE_VARIANT(Copy, textbook, .summary = "an element a thread", .blocks = linear_blocks(),
                     .as_written = true);

template <class T>
__global__ void copy_packs(Copy<T> p) {
  map_pack(
      thread_x(), p.n, [](T a) { return a; }, PackedPointer<T*>(p.c, p.n),
      PackedPointer<const T*>(p.a, p.n));
}

template <class T>
Work tuned(const Copy<T>& p, const Launch& launch) {
  return linear_launch(copy_packs<T>, packs_in<T>(p.n), launch, p);
}
STUDY_NATIVE_VARIANT(Copy, tuned, .summary = "16 bytes a thread", .blocks = linear_blocks());

}  // namespace
}  // namespace study
