#include "bench/measure/device/gpu_kernels.hpp"

#include <cub/device/device_reduce.cuh>

#include "native/support/check.cuh"
#include "native/support/sums.cuh"

namespace study {
namespace {

constexpr int threads = 256;

unsigned striding_grid(Index items) { return std::clamp<Index>(ceil_div(items, threads), 1, 4096); }

__device__ Index grid_stride() { return Index{gridDim.x} * blockDim.x; }

__global__ void count_mismatches(Comparison comparison, Counter* answer) {
  Counter wrong = 0;
  for (Index i = thread_x(); i < comparison.count; i += grid_stride()) {
    if (!matches(comparison, i) && wrong++ == 0) atomicMin(answer + 1, i);
  }
  if (wrong > 0) atomicAdd(answer, wrong);
}

__global__ void sum_checksum_terms(const void* data, Index bytes, Counter* answer) {
  Counter sum = 0;
  for (Index i = thread_x(); 4 * i < bytes; i += grid_stride())
    sum += checksum_term(data, bytes, i);
  sum = sum_across_lanes(sum);
  if (threadIdx.x % warp_size == 0) atomicAdd(answer, sum);
}

__global__ void write_random(float* data, Index count) {
  for (Index i = thread_x(); i < count; i += grid_stride()) {
    data[i] = static_cast<float>(Random{1}.bits(i) >> 40) * 0x1p-24F;
  }
}

__global__ void read_zeros(uint4* zeros, Index count) {
  const Index i = thread_x();
  if (i >= count) return;
  const uint4 value = zeros[i];
  if ((value.x | value.y | value.z | value.w) != 0) zeros[i] = {};
}

// Counts cycles rather than waiting for the host, so a fence in the timed work cannot deadlock.
__global__ void study_delay(long long cycles) {
  const long long start = clock64();
  while (clock64() - start < cycles) {
  }
}

__global__ void nothing() {}

// Multiprocessors count their cycles apart, so only two marks of the same one can be compared.
__global__ void mark_clock(ClockMark* marks, unsigned count) {
  unsigned multiprocessor = 0;
  unsigned long long nanoseconds = 0;
  asm volatile("mov.u32 %0, %%smid;" : "=r"(multiprocessor));
  asm volatile("mov.u64 %0, %%globaltimer;" : "=l"(nanoseconds));
  if (multiprocessor < count) marks[multiprocessor] = {clock64(), nanoseconds};
}

}  // namespace

void queue_compare(const Comparison& comparison, Counter* answer, cudaStream_t stream) {
  count_mismatches<<<striding_grid(comparison.count), threads, 0, stream>>>(comparison, answer);
}

void queue_checksum(const void* data, Index bytes, Counter* answer, cudaStream_t stream) {
  sum_checksum_terms<<<striding_grid(bytes / 4), threads, 0, stream>>>(data, bytes, answer);
}

void queue_random_floats(void* data, std::size_t bytes, cudaStream_t stream) {
  const auto count = static_cast<Index>(bytes / sizeof(float));
  write_random<<<striding_grid(count), threads, 0, stream>>>(static_cast<float*>(data), count);
}

void queue_cache_flush(void* zeros, std::size_t bytes, cudaStream_t stream) {
  const auto count = static_cast<Index>(bytes / sizeof(uint4));
  read_zeros<<<blocks_for(count, threads), threads, 0, stream>>>(static_cast<uint4*>(zeros), count);
}

void queue_delay(int microseconds, cudaStream_t stream) {
  constexpr long long cycles_per_microsecond = 2000;  // at least; no GPU's clock is much faster
  study_delay<<<1, 1, 0, stream>>>(microseconds * cycles_per_microsecond);
}

void queue_nothing(cudaStream_t stream) { nothing<<<1, 1, 0, stream>>>(); }

void queue_clock_marks(ClockMark* marks, int count, cudaStream_t stream) {
  mark_clock<<<count, 1, 0, stream>>>(marks, count);
}

void queue_sum(void* workspace, std::size_t& workspace_bytes, const void* data, std::size_t bytes,
               void* answer, cudaStream_t stream) {
  STUDY_CUDA(cub::DeviceReduce::Sum(workspace, workspace_bytes, static_cast<const float*>(data),
                                    static_cast<float*>(answer),
                                    static_cast<int>(bytes / sizeof(float)), stream));
}

}  // namespace study
