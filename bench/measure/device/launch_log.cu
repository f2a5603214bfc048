#include "bench/measure/device/launch_log.hpp"

#include <set>
#include <utility>

#include "native/support/check.cuh"

namespace study {
namespace {

using Call = std::pair<const void*, KernelLaunch>;  // a kernel, and its launches in one shape

struct Log {
  cudaStream_t harness_stream;
  std::vector<Call> calls{};
  std::set<cudaStream_t> streams{};
  bool saw_non_blocking = false;
};

Log* open_log = nullptr;
const AroundLaunch* interceptor = nullptr;

// Sets one of those two while it lives.
template <class Pointer>
class Scoped {
 public:
  Scoped(Pointer& variable, std::type_identity_t<Pointer> value)
      : variable_(variable), earlier_(std::exchange(variable, value)) {}
  ~Scoped() { variable_ = earlier_; }
  Scoped(const Scoped&) = delete;
  Scoped& operator=(const Scoped&) = delete;

 private:
  Pointer& variable_;
  Pointer earlier_;
};

Block to_block(dim3 sides) {
  return {static_cast<int>(sides.x), static_cast<int>(sides.y), static_cast<int>(sides.z)};
}

void note_stream(cudaStream_t stream) {
  unsigned flags = 0;
  if (stream != open_log->harness_stream && stream != cudaStreamLegacy &&
      stream != cudaStreamPerThread) {
    // A call that is being recorded does not run, and asking for the flags would spoil the graph.
    cudaStreamCaptureStatus capture{};
    if (cudaStreamIsCapturing(stream, &capture) != cudaSuccess ||
        capture != cudaStreamCaptureStatusNone)
      return;
    cudaStreamGetFlags(stream, &flags);
  }
  open_log->streams.insert(stream);
  if ((flags & cudaStreamNonBlocking) != 0) open_log->saw_non_blocking = true;
}

void note_kernel(const void* kernel, dim3 grid, dim3 block, std::size_t dynamic_shared) {
  const KernelLaunch launch{.grid = to_block(grid),
                            .block = to_block(block),
                            .shared_bytes = static_cast<Index>(dynamic_shared)};
  for (auto& [earlier_kernel, earlier] : open_log->calls) {
    if (earlier_kernel != kernel || earlier.grid != launch.grid || earlier.block != launch.block)
      continue;
    ++earlier.count;
    return;
  }
  open_log->calls.emplace_back(kernel, launch);
}

template <class Real>
cudaError_t intercepted(const void* kernel, dim3 grid, dim3 block, std::size_t dynamic_shared,
                        const Real& real) {
  cudaError_t status = cudaSuccess;
  (*interceptor)(kernel, {to_block(grid), to_block(block), dynamic_shared},
                 [&] { status = real(); });
  return status;
}

// Events on the work's own stream add no wait between streams. For several streams, or for one that
// the variant may since have destroyed, they go on the legacy stream, which joins all blocking
// ones.
cudaStream_t timer_stream(const std::set<cudaStream_t>& used, cudaStream_t harness_stream) {
  if (used.empty() || used == std::set{harness_stream}) return harness_stream;
  return used == std::set{cudaStreamPerThread} ? cudaStreamPerThread : cudaStreamLegacy;
}

KernelLaunch with_resources(const Call& call, int threads_per_multiprocessor) {
  auto [kernel, launch] = call;
  const auto threads = static_cast<int>(launch.block.threads());
  cudaFuncAttributes attributes{};
  STUDY_CUDA(cudaFuncGetAttributes(&attributes, kernel));
  int resident = 0;
  STUDY_CUDA(cudaOccupancyMaxActiveBlocksPerMultiprocessor(&resident, kernel, threads,
                                                           launch.shared_bytes));
  launch.registers = attributes.numRegs;
  launch.shared_bytes += static_cast<Index>(attributes.sharedSizeBytes);
  launch.local_bytes = static_cast<Index>(attributes.localSizeBytes);
  launch.occupancy = static_cast<double>(resident) * threads / threads_per_multiprocessor;
  return launch;
}

// CUDA calls a block above its kernel's bounds only an invalid argument.
void require_within_bounds(const void* kernel, Block block) {
  cudaFuncAttributes attributes{};
  if (cudaFuncGetAttributes(&attributes, kernel) != cudaSuccess) return;
  if (block.threads() <= attributes.maxThreadsPerBlock) return;
  static_cast<void>(cudaGetLastError());
  STUDY_CUDA(cudaDeviceSynchronize());
  throw Unsupported("a block or tile of " + std::to_string(block.threads()) +
                    " threads is above the " + std::to_string(attributes.maxThreadsPerBlock) +
                    " that the kernel's LaunchBounds and registers allow");
}

}  // namespace

Observed log_launches(const Work& work, cudaStream_t stream, int threads_per_multiprocessor) {
  Log log{stream};
  const Scoped logging(open_log, &log);
  work();
  Observed observed{{}, timer_stream(log.streams, stream), log.saw_non_blocking};
  // A refused launch has no resources to ask about; the caller reports it.
  if (cudaPeekAtLastError() != cudaSuccess) {
    for (const auto& [kernel, launch] : log.calls) require_within_bounds(kernel, launch.block);
    return observed;
  }
  for (const Call& call : log.calls)
    observed.launches.push_back(with_resources(call, threads_per_multiprocessor));
  return observed;
}

void intercept_launches(const Work& work, const AroundLaunch& around) {
  const Scoped not_logging(open_log, nullptr);
  const Scoped intercepting(interceptor, &around);
  work();
}

// NOLINTBEGIN(bugprone-reserved-identifier,bugprone-macro-parentheses): the linker's names
#define STUDY_WRAP_SYMBOL(wrapper, real, parameters, arguments, note, ...)                      \
  extern "C" cudaError_t real parameters;                                                       \
  extern "C" cudaError_t wrapper parameters {                                                   \
    if (open_log != nullptr) note;                                                              \
    __VA_OPT__(if (open_log != nullptr) note_kernel(__VA_ARGS__);                               \
               if (interceptor != nullptr) return intercepted(__VA_ARGS__,                      \
                                                              [&] { return real arguments; });) \
    return real arguments;                                                                      \
  }

// Under --default-stream per-thread a call's name ends in _ptsz, and stream 0 is the thread's own.
// A call that launches a kernel ends in that, its grid, its block and its shared memory.
#define STUDY_WRAP(name, parameters, arguments, stream, ...)                           \
  STUDY_WRAP_SYMBOL(__wrap_##name, __real_##name, parameters, arguments,               \
                    note_stream(stream ? stream : cudaStreamLegacy), __VA_ARGS__)      \
  STUDY_WRAP_SYMBOL(__wrap_##name##_ptsz, __real_##name##_ptsz, parameters, arguments, \
                    note_stream(stream ? stream : cudaStreamPerThread), __VA_ARGS__)

// clang-format off
#if CUDART_VERSION >= 13000  // what <<<>>> calls from CUDA 13 on
STUDY_WRAP(__cudaLaunchKernel, (cudaKernel_t k, dim3 g, dim3 b, void** a, size_t m, cudaStream_t s),
           (k, g, b, a, m, s), s, k, g, b, m)
#endif
STUDY_WRAP(cudaLaunchKernel, (const void* k, dim3 g, dim3 b, void** a, size_t m, cudaStream_t s),
           (k, g, b, a, m, s), s, k, g, b, m)
STUDY_WRAP(cudaLaunchCooperativeKernel,
           (const void* k, dim3 g, dim3 b, void** a, size_t m, cudaStream_t s),
           (k, g, b, a, m, s), s, k, g, b, m)
STUDY_WRAP(cudaLaunchKernelExC, (const cudaLaunchConfig_t* c, const void* k, void** a), (c, k, a),
           c->stream, k, c->gridDim, c->blockDim, c->dynamicSmemBytes)
STUDY_WRAP(cudaGraphLaunch, (cudaGraphExec_t graph, cudaStream_t s), (graph, s), s)
STUDY_WRAP(cudaMemcpyAsync, (void* to, const void* from, size_t n, cudaMemcpyKind k, cudaStream_t s),
           (to, from, n, k, s), s)
STUDY_WRAP(cudaMemsetAsync, (void* to, int v, size_t n, cudaStream_t s), (to, v, n, s), s)
STUDY_WRAP_SYMBOL(__wrap_cudaGraphAddKernelNode, __real_cudaGraphAddKernelNode,
                  (cudaGraphNode_t* node, cudaGraph_t graph, const cudaGraphNode_t* after, size_t n,
                   const cudaKernelNodeParams* k), (node, graph, after, n, k),
                  note_kernel(k->func, k->gridDim, k->blockDim, k->sharedMemBytes))
// clang-format on
// NOLINTEND(bugprone-reserved-identifier,bugprone-macro-parentheses)

}  // namespace study
