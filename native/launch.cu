#include "common/workloads/launch.hpp"
#include "native/support/graph.cuh"

namespace study {
namespace {

template <class Kernel>
__global__ void run_once(Kernel kernel) {
  if (threadIdx.x == 0) kernel();
}

template <int padding, class T>
Work queued(const Launches<T>& p, const Launch& launch) {
  return [=] {
    p.template repeat<padding>(
        [&](const auto& kernel) { run_once<<<1, launch.block.x, 0, launch.stream>>>(kernel); });
  };
}

template <class T>
Work textbook(const Launches<T>& p, const Launch& launch) {
  return queued<small_functor_padding>(p, launch);
}
STUDY_NATIVE_VARIANT(Launches, textbook, .summary = "queued", .blocks = {{256}},
                     .as_written = true);

template <class T>
Work large(const Launches<T>& p, const Launch& launch) {
  return queued<large_functor_padding>(p, launch);
}
STUDY_NATIVE_VARIANT(Launches, large, .summary = "queued, with 2 KiB of arguments",
                     .blocks = {{256}});

template <class T>
Work fenced(const Launches<T>& p, const Launch& launch) {
  return [=] {
    p.repeat([&](const auto& kernel) {
      run_once<<<1, launch.block.x, 0, launch.stream>>>(kernel);
      STUDY_CUDA(cudaStreamSynchronize(launch.stream));
    });
  };
}
STUDY_NATIVE_VARIANT(Launches, fenced, .summary = "the host waits for each", .blocks = {{256}});

template <class T>
Work graph(const Launches<T>& p, const Launch& launch) {
  require_small_graph(p.n);
  return as_graph(launch, textbook(p, launch));
}
STUDY_NATIVE_VARIANT(Launches, graph, .summary = "replayed as a CUDA graph", .blocks = {{256}});

}  // namespace
}  // namespace study
