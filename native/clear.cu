#include "common/workloads/clear.hpp"
#include "native/support/grid.cuh"

namespace study {
namespace {

// An element is already 16 bytes, so there is nothing left to tune but the block.
template <class T>
__global__ void clear_elements(Pack<T>* data, Index n) {
  const Index i = thread_x();
  if (i < n) data[i] = {};
}

template <class T>
Work textbook(const Clear<T>& p, const Launch& launch) {
  return linear_launch(clear_elements<T>, p.n, launch, p.data, p.n);
}
STUDY_NATIVE_VARIANT(Clear, textbook, .summary = "an element a thread", .blocks = linear_blocks(),
                     .as_written = true);

}  // namespace
}  // namespace study
