#include "common/algorithms/elementwise.hpp"
#include "common/workloads/triad.hpp"
#include "native/support/grid.cuh"

namespace study {
namespace {

template <class T>
__global__ void triad_elements(Triad<T> p) {
  const Index i = thread_x();
  if (i < p.n) p.a[i] = p.b[i] + Triad<T>::scalar * p.c[i];
}

template <class T>
Work textbook(const Triad<T>& p, const Launch& launch) {
  return linear_launch(triad_elements<T>, p.n, launch, p);
}
STUDY_NATIVE_VARIANT(Triad, textbook, .summary = "an element a thread", .blocks = linear_blocks(),
                     .as_written = true);

template <class T>
__global__ void triad_packs(Triad<T> p) {
  map_pack(
      thread_x(), p.n, [](T b, T c) { return b + Triad<T>::scalar * c; },
      PackedPointer<T*>(p.a, p.n), PackedPointer<const T*>(p.b, p.n),
      PackedPointer<const T*>(p.c, p.n));
}

template <class T>
Work tuned(const Triad<T>& p, const Launch& launch) {
  return linear_launch(triad_packs<T>, packs_in<T>(p.n), launch, p);
}
STUDY_NATIVE_VARIANT(Triad, tuned, .summary = "16 bytes a thread", .blocks = linear_blocks());

}  // namespace
}  // namespace study
