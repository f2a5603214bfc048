#include "common/workloads/scan.hpp"

#include <cuda/atomic>

#include "common/algorithms/scan_tile.hpp"
#include "native/support/features.cuh"

namespace study {
namespace {

// Two elements a thread, and a Hillis-Steele scan of the pairs' sums.
template <class T>
__global__ void scan_blocks(const T* in, T* out, T* block_sums, Index n) {
  T* sums = dynamic_shared<T>();
  const Index i = 2 * thread_x();
  const T first = i < n ? in[i] : T{};
  const T second = i + 1 < n ? in[i + 1] : T{};
  T sum = sums[threadIdx.x] = first + second;
  for (unsigned distance = 1; distance < blockDim.x; distance *= 2) {
    __syncthreads();
    if (threadIdx.x >= distance) sum += sums[threadIdx.x - distance];
    __syncthreads();
    sums[threadIdx.x] = sum;
  }
  __syncthreads();
  const T before = threadIdx.x > 0 ? sums[threadIdx.x - 1] : T{};
  if (i < n) out[i] = before + first;
  if (i + 1 < n) out[i + 1] = sum;
  if (threadIdx.x == blockDim.x - 1) block_sums[blockIdx.x] = sum;
}

template <class T>
__global__ void add_earlier_blocks(T* out, const T* block_sums, Index n) {
  const Index i = 2 * thread_x();
  if (blockIdx.x == 0) return;
  if (i < n) out[i] += block_sums[blockIdx.x - 1];
  if (i + 1 < n) out[i + 1] += block_sums[blockIdx.x - 1];
}

template <class T>
Work scan_levels(const T* in, T* out, Index n, const Launch& launch) {
  const int block = launch.block.x;
  const unsigned grid = blocks_for(n, Index{2} * block);
  T* block_sums = launch.workspace<T>(grid);
  const Work scan_block_sums =
      grid > 1 ? scan_levels(block_sums, block_sums, grid, launch) : Work{};
  return [=] {
    scan_blocks<<<grid, block, block * sizeof(T), launch.stream>>>(in, out, block_sums, n);
    if (!scan_block_sums) return;
    scan_block_sums();
    add_earlier_blocks<<<grid, block, 0, launch.stream>>>(out, block_sums, n);
  };
}

template <class T>
Work textbook(const Scan<T>& p, const Launch& launch) {
  return scan_levels(p.in, p.out, p.n, launch);
}
STUDY_NATIVE_VARIANT(Scan, textbook, .summary = "scan each block, scan their sums, add them back",
                     .blocks = linear_blocks(), .as_written = true);

struct Atomics {
  template <class Word>
  using Reference = cuda::atomic_ref<Word, cuda::thread_scope_device>;

  template <class Word>
  __host__ __device__ static Word load(Word* from) {
    return Reference<Word>(*from).load(cuda::memory_order_relaxed);
  }
  template <class Word>
  __host__ __device__ static void store(Word* to, Word word) {
    Reference<Word>(*to).store(word, cuda::memory_order_relaxed);
  }
};

template <bool async, class T>
__global__ void __launch_bounds__(scan_threads, scan_blocks_per_multiprocessor)
    scan_in_one_pass(Scan<T> problem, PublishedSums<Pointers, T, Atomics> published) {
  const ScanArrays<Pointers, T> p(problem);
  __shared__ ScanTile<T> tile;
  if constexpr (async) {
    tile.load(
        p, blockIdx.x, threadIdx.x, [](auto... words) { copy_async<16>(words...); },
        [] { wait_for_copies(); });
  } else {
    tile.load(p, blockIdx.x, threadIdx.x);
  }
  __syncthreads();
  tile.sum_runs(threadIdx.x);
  __syncthreads();
  tile.sum_groups_of_runs(threadIdx.x);
  __syncthreads();
  tile.look_back(p, published, blockIdx.x, threadIdx.x);
  __syncthreads();
  tile.sum_groups_of_earlier(threadIdx.x);
  __syncthreads();
  tile.scan_runs(published, blockIdx.x, threadIdx.x);
  __syncthreads();
  tile.store(p, blockIdx.x, threadIdx.x);
}

template <bool async, class T>
Work tuned(const Scan<T>& p, const Launch& launch) {
  if (async) require_capability(ampere);
  using Sums = PublishedSums<Pointers, T, Atomics>;
  const Index tiles = blocks_for(p.n, ScanTile<T>::elements);
  return with_alternating_words<Sums>(tiles, gpu_scan_patience, launch, [&](const Sums& published) {
    return
        [=] { scan_in_one_pass<async><<<tiles, scan_threads, 0, launch.stream>>>(p, published); };
  });
}
STUDY_NATIVE_VARIANT(Scan, tuned<false>, .summary = "one pass, looking back at earlier tiles");
STUDY_NATIVE_VARIANT(Scan, tuned<true>, .name = "tuned-async",
                     .summary = "the same, with asynchronous copies to shared memory",
                     .based_on = "tuned", .feature = "asynchronous copies",
                     .way_back = as_a_cuda_kernel);

}  // namespace
}  // namespace study
