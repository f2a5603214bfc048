// The same kernel in a file that is compiled with --default-stream per-thread.
#include <study/cuda.cuh>

#include "update.hpp"

namespace {

template <class T>
__global__ void update(Update<T> p) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < p.n) p.z[i] = 2 * p.x[i] + p.y[i];
}

template <class T>
study::Work per_thread(const Update<T>& p, const study::Launch& /*launch*/) {
  return [p] { update<<<(p.n + 255) / 256, 256>>>(p); };
}

const study::Variants<Update> variants{
    study::Impl::native, {{{.name = "per-thread"}, per_thread<float>, per_thread<double>}}};

}  // namespace
