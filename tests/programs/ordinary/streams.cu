// One CUDA kernel on each kind of stream.
#include <study/cuda.cuh>

#include "update.hpp"

namespace {

template <class T>
__global__ void update(Update<T> p) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < p.n) p.z[i] = 2 * p.x[i] + p.y[i];
}

template <class T>
void queue(const Update<T>& p, cudaStream_t stream) {
  update<<<(p.n + 255) / 256, 256, 0, stream>>>(p);
}

std::shared_ptr<CUstream_st> new_stream(unsigned flags) {
  cudaStream_t stream = nullptr;
  STUDY_CUDA(cudaStreamCreateWithFlags(&stream, flags));
  return {stream, cudaStreamDestroy};
}

template <class T>
study::Work on_stream(const Update<T>& p, const study::Launch& launch) {
  return [p, stream = launch.stream] { queue(p, stream); };
}

template <class T>
study::Work default_stream(const Update<T>& p, const study::Launch& /*launch*/) {
  return [p] { update<<<(p.n + 255) / 256, 256>>>(p); };
}

template <class T>
study::Work twice_fenced(const Update<T>& p, const study::Launch& launch) {
  return [p, stream = launch.stream] {
    queue(p, nullptr);
    STUDY_CUDA(cudaDeviceSynchronize());
    queue(p, stream);
  };
}

template <class T, unsigned flags>
study::Work own_stream(const Update<T>& p, const study::Launch& /*launch*/) {
  return [p, stream = new_stream(flags)] { queue(p, stream.get()); };
}

// Recorded on a non-blocking stream, and replayed on that or on the default one.
template <class T, bool on_own_stream>
study::Work graph(const Update<T>& p, const study::Launch& /*launch*/) {
  const auto stream = new_stream(cudaStreamNonBlocking);
  cudaGraph_t recorded = nullptr;
  STUDY_CUDA(cudaStreamBeginCapture(stream.get(), cudaStreamCaptureModeGlobal));
  queue(p, stream.get());
  STUDY_CUDA(cudaStreamEndCapture(stream.get(), &recorded));
  cudaGraphExec_t replay = nullptr;
  STUDY_CUDA(cudaGraphInstantiate(&replay, recorded));
  STUDY_CUDA(cudaGraphDestroy(recorded));
  return [stream, replay = std::shared_ptr<CUgraphExec_st>(replay, cudaGraphExecDestroy)] {
    STUDY_CUDA(cudaGraphLaunch(replay.get(), on_own_stream ? stream.get() : nullptr));
  };
}

// The harness observes no two-dimensional copy, as it observes no launch of a shared library.
template <class T>
study::Work unobserved(const Update<T>& p, const study::Launch& launch) {
  Update<T> early = p;
  early.z = launch.workspace<T>(p.n);
  queue(early, nullptr);
  return [=, bytes = p.n * sizeof(T), stream = new_stream(cudaStreamNonBlocking)] {
    STUDY_CUDA(
        cudaMemcpy2DAsync(p.z, bytes, early.z, bytes, bytes, 1, cudaMemcpyDefault, stream.get()));
  };
}

__global__ void __launch_bounds__(128) small_blocks_only() {}

template <class T>
study::Work above_bounds(const Update<T>& /*p*/, const study::Launch& /*launch*/) {
  return [] { small_blocks_only<<<1, 256>>>(); };
}
STUDY_NATIVE_VARIANT(Update, above_bounds, .on_request = true);

const study::Variants<Update> variants{
    study::Impl::native,
    {{{.name = "on-stream"}, on_stream<float>, on_stream<double>},
     {{.name = "default-stream"}, default_stream<float>, default_stream<double>},
     {{.name = "twice-fenced"}, twice_fenced<float>, twice_fenced<double>},
     {{.name = "graph"}, graph<float, false>, graph<double, false>},
     {{.name = "own-stream", .on_request = true},
      own_stream<float, cudaStreamDefault>,
      own_stream<double, cudaStreamDefault>},
     {{.name = "non-blocking", .on_request = true},
      own_stream<float, cudaStreamNonBlocking>,
      own_stream<double, cudaStreamNonBlocking>},
     {{.name = "non-blocking-graph", .on_request = true}, graph<float, true>, graph<double, true>},
     {{.name = "unobserved", .on_request = true}, unobserved<float>, unobserved<double>}}};

}  // namespace
