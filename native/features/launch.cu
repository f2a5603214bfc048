// Each launch may start while the one before still runs, and waits for it on the GPU.
#include "common/workloads/launch.hpp"
#include "native/support/features.cuh"
#include "native/support/graph.cuh"

namespace study {
namespace {

template <class Kernel>
__global__ void run_after_the_last(Kernel kernel) {
#if __CUDA_ARCH__ >= 900
  cudaTriggerProgrammaticLaunchCompletion();
  cudaGridDependencySynchronize();
#endif
  if (threadIdx.x == 0) kernel();
}

template <class T>
Work dependent(const Launches<T>& p, const Launch& launch) {
  require_capability(hopper);
  if (CUDART_VERSION < 12030) throw Unsupported("it needs CUDA 12.3 or later");
  require_small_graph(p.n);
  cudaLaunchAttribute may_overlap{};
  may_overlap.id = cudaLaunchAttributeProgrammaticStreamSerialization;
  may_overlap.val.programmaticStreamSerializationAllowed = 1;
  const cudaLaunchConfig_t call{dim3(1), block_of(launch), 0, launch.stream, &may_overlap, 1};
  return as_graph(launch, [&] {
    p.repeat([&](const Mark<T>& kernel) {
      STUDY_CUDA(cudaLaunchKernelEx(&call, run_after_the_last<Mark<T>>, kernel));
    });
  });
}
STUDY_NATIVE_VARIANT(
    Launches, dependent, .summary = "a CUDA graph of dependent launches", .blocks = {{256}},
    .feature = "dependent launches",
    .way_back = "fuse the short kernels, or launch them as CUDA kernels on space.cuda_stream()");

}  // namespace
}  // namespace study
