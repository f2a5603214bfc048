#include "common/workloads/temporaries.hpp"

#include <cstdint>

#include "native/support/grid.cuh"

namespace study {
namespace {

template <class T>
__global__ void find_slopes(Temporaries<T> p, T* slopes) {
  const Index i = thread_x();
  if (i < p.n) slopes[i] = limited_slope(p.in[west_of(i, p.n)], p.in[i], p.in[east_of(i, p.n)]);
}

template <class T>
__global__ void find_fluxes(Temporaries<T> p, const T* slopes, T* fluxes) {
  const Index i = thread_x();
  if (i < p.n) fluxes[i] = face_flux(p.in[i], slopes[i]);
}

template <class T>
__global__ void apply_fluxes(Temporaries<T> p, const T* fluxes) {
  const Index i = thread_x();
  if (i < p.n) p.out[i] = p.in[i] - fluxes[i] + fluxes[west_of(i, p.n)];
}

template <class T>
void queue_step(const Temporaries<T>& p, const Launch& launch, T* slopes, T* fluxes) {
  const unsigned grid = blocks_for(p.n, launch.block.x);
  find_slopes<<<grid, launch.block.x, 0, launch.stream>>>(p, slopes);
  find_fluxes<<<grid, launch.block.x, 0, launch.stream>>>(p, slopes, fluxes);
  apply_fluxes<<<grid, launch.block.x, 0, launch.stream>>>(p, fluxes);
}

// allocate() gives a work array that frees itself at the end of the step.
template <class T, class Allocate>
Work step_with(const Temporaries<T>& p, const Launch& launch, const Allocate& allocate) {
  return [=] {
    const std::shared_ptr<T> slopes = allocate();
    const std::shared_ptr<T> fluxes = allocate();
    queue_step(p, launch, slopes.get(), fluxes.get());
  };
}

template <class T>
Work textbook(const Temporaries<T>& p, const Launch& launch) {
  return step_with(p, launch, [bytes = p.n * sizeof(T)] {
    T* array = nullptr;
    STUDY_CUDA(cudaMalloc(&array, bytes));
    return owned(array, cudaFree);
  });
}
STUDY_NATIVE_VARIANT(Temporaries, textbook, .summary = "cudaMalloc and cudaFree in each step",
                     .blocks = {{256}}, .as_written = true);

template <class T>
auto freed_in_stream(T* array, cudaStream_t stream) {
  return owned(array, [stream](T* done) { return cudaFreeAsync(done, stream); });
}

// The default pool gives its memory back whenever the host waits for the GPU.
template <class T>
Work async(const Temporaries<T>& p, const Launch& launch) {
  return step_with(p, launch, [bytes = p.n * sizeof(T), stream = launch.stream] {
    T* array = nullptr;
    STUDY_CUDA(cudaMallocAsync(&array, bytes, stream));
    return freed_in_stream(array, stream);
  });
}
STUDY_NATIVE_VARIANT(Temporaries, async, .summary = "cudaMallocAsync, from the default pool",
                     .blocks = {{256}}, .based_on = "textbook");

std::shared_ptr<CUmemPoolHandle_st> pool_that_keeps_its_memory() {
  cudaMemPoolProps properties{};
  properties.allocType = cudaMemAllocationTypePinned;
  properties.location.type = cudaMemLocationTypeDevice;
  STUDY_CUDA(cudaGetDevice(&properties.location.id));
  cudaMemPool_t created = nullptr;
  STUDY_CUDA(cudaMemPoolCreate(&created, &properties));
  auto pool = owned(created, cudaMemPoolDestroy);
  std::uint64_t everything = UINT64_MAX;
  STUDY_CUDA(cudaMemPoolSetAttribute(created, cudaMemPoolAttrReleaseThreshold, &everything));
  return pool;
}

template <class T>
Work async_kept(const Temporaries<T>& p, const Launch& launch) {
  const auto pool = pool_that_keeps_its_memory();
  return step_with(p, launch, [pool, bytes = p.n * sizeof(T), stream = launch.stream] {
    T* array = nullptr;
    STUDY_CUDA(cudaMallocAsync(&array, bytes, pool.get(), stream));
    return freed_in_stream(array, stream);
  });
}
STUDY_NATIVE_VARIANT(Temporaries, async_kept,
                     .summary = "cudaMallocAsync, from a pool that keeps its memory",
                     .blocks = {{256}}, .based_on = "async");

template <class T>
Work tuned(const Temporaries<T>& p, const Launch& launch) {
  return [=, slopes = launch.workspace<T>(p.n), fluxes = launch.workspace<T>(p.n)] {
    queue_step(p, launch, slopes, fluxes);
  };
}
STUDY_NATIVE_VARIANT(Temporaries, tuned, .summary = "the work arrays are kept from step to step",
                     .blocks = temporaries_blocks());

}  // namespace
}  // namespace study
