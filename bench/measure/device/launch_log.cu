#include "bench/measure/device/launch_log.hpp"

#include <algorithm>

#include "native/support/check.cuh"

namespace study {
namespace {

struct Call {
  const void* kernel;
  KernelLaunch launch;
};

std::vector<Call>* listener = nullptr;
cudaStream_t timed_stream = nullptr;

Block to_block(dim3 sides) {
  return {static_cast<int>(sides.x), static_cast<int>(sides.y), static_cast<int>(sides.z)};
}

void note(const void* kernel, dim3 grid, dim3 block, std::size_t dynamic_shared,
          cudaStream_t stream) {
  if (listener == nullptr) return;
  // The legacy stream waits for the timed one, and makes it wait.
  const bool is_timed = stream == timed_stream || stream == nullptr || stream == cudaStreamLegacy;
  const KernelLaunch launch{.grid = to_block(grid),
                            .block = to_block(block),
                            .shared_bytes = static_cast<Index>(dynamic_shared),
                            .on_other_stream = !is_timed};
  const auto same = std::find_if(listener->begin(), listener->end(), [&](const Call& call) {
    return call.kernel == kernel && call.launch.grid == launch.grid &&
           call.launch.block == launch.block &&
           call.launch.on_other_stream == launch.on_other_stream;
  });
  if (same == listener->end()) {
    listener->push_back({kernel, launch});
  } else {
    ++same->launch.count;
  }
}

KernelLaunch with_resources(const Call& call, int threads_per_multiprocessor) {
  KernelLaunch launch = call.launch;
  const auto threads = static_cast<int>(launch.block.threads());
  cudaFuncAttributes attributes{};
  STUDY_CUDA(cudaFuncGetAttributes(&attributes, call.kernel));
  int resident = 0;
  STUDY_CUDA(cudaOccupancyMaxActiveBlocksPerMultiprocessor(&resident, call.kernel, threads,
                                                           launch.shared_bytes));
  launch.registers = attributes.numRegs;
  launch.shared_bytes += static_cast<Index>(attributes.sharedSizeBytes);
  launch.local_bytes = static_cast<Index>(attributes.localSizeBytes);
  launch.occupancy = static_cast<double>(resident) * threads / threads_per_multiprocessor;
  return launch;
}

}  // namespace

std::vector<KernelLaunch> log_launches(const Work& work, cudaStream_t stream,
                                       int threads_per_multiprocessor) {
  timed_stream = stream;
  std::vector<Call> calls;
  listener = &calls;
  try {
    work();
  } catch (...) {
    listener = nullptr;
    throw;
  }
  listener = nullptr;
  std::vector<KernelLaunch> launches;
  // A refused launch has no resources to ask about; the caller reports it.
  if (cudaPeekAtLastError() != cudaSuccess) return launches;
  launches.reserve(calls.size());
  for (const Call& call : calls)
    launches.push_back(with_resources(call, threads_per_multiprocessor));
  return launches;
}

}  // namespace study

// NOLINTBEGIN(bugprone-reserved-identifier): the linker's names
extern "C" {

decltype(cudaLaunchKernelExC) __real_cudaLaunchKernelExC;
decltype(cudaGraphAddKernelNode) __real_cudaGraphAddKernelNode;
cudaError_t __real_cudaLaunchKernel(const void*, dim3, dim3, void**, size_t, cudaStream_t);

cudaError_t __wrap_cudaLaunchKernel(const void* kernel, dim3 grid, dim3 block, void** arguments,
                                    size_t shared, cudaStream_t stream) {
  study::note(kernel, grid, block, shared, stream);
  return __real_cudaLaunchKernel(kernel, grid, block, arguments, shared, stream);
}

cudaError_t __wrap_cudaLaunchKernelExC(const cudaLaunchConfig_t* config, const void* kernel,
                                       void** arguments) {
  study::note(kernel, config->gridDim, config->blockDim, config->dynamicSmemBytes, config->stream);
  return __real_cudaLaunchKernelExC(config, kernel, arguments);
}

cudaError_t __wrap_cudaGraphAddKernelNode(cudaGraphNode_t* node, cudaGraph_t graph,
                                          const cudaGraphNode_t* after, size_t after_count,
                                          const cudaKernelNodeParams* launch) {
  study::note(launch->func, launch->gridDim, launch->blockDim, launch->sharedMemBytes, nullptr);
  return __real_cudaGraphAddKernelNode(node, graph, after, after_count, launch);
}

#if CUDART_VERSION >= 13000
// What <<<>>> calls from CUDA 13 on.
cudaError_t __real___cudaLaunchKernel(cudaKernel_t, dim3, dim3, void**, size_t, cudaStream_t);

cudaError_t __wrap___cudaLaunchKernel(cudaKernel_t kernel, dim3 grid, dim3 block, void** arguments,
                                      size_t shared, cudaStream_t stream) {
  study::note(kernel, grid, block, shared, stream);
  return __real___cudaLaunchKernel(kernel, grid, block, arguments, shared, stream);
}
#endif
}
// NOLINTEND(bugprone-reserved-identifier)
