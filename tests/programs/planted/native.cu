#include <study/cuda.cuh>

#include "problem.hpp"

namespace planted {
namespace {

__global__ void copy_packs(const Values* in, Values* out, Index packs) {
  if (const Index i = study::thread_x(); i < packs) out[i] = in[i];
}

study::Work textbook(const Problem& p, const study::Launch& launch) {
  return study::linear_launch(copy_packs, p.packs, launch, p.in, p.out, p.packs);
}
STUDY_NATIVE_VARIANT(Problem, textbook, .blocks = {{block_threads}}, .as_written = true);

}  // namespace
}  // namespace planted
