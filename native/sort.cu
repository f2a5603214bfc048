#include "common/workloads/sort.hpp"

#include "common/algorithms/counting_sort.hpp"
#include "native/support/sums.cuh"

namespace study {
namespace {

// A running sum of the counts in two passes. Each block takes one chunk of them.
constexpr int chunk_threads = 1024;

__global__ void sum_chunks(const int* counts, int cells, Index chunk, int* of_chunks) {
  const Index end = min(Index{cells}, (blockIdx.x + 1) * chunk);
  int sum = 0;
  for (Index i = blockIdx.x * chunk + threadIdx.x; i < end; i += chunk_threads) sum += counts[i];
  sum = sum_across_block(sum);
  if (threadIdx.x == 0) of_chunks[blockIdx.x] = sum;
}

__device__ int running_sum_in_warp(int value) {
  for (unsigned distance = 1; distance < warp_size; distance *= 2) {
    const int earlier = __shfl_up_sync(~0U, value, distance);
    if (threadIdx.x % warp_size >= distance) value += earlier;
  }
  return value;
}

__global__ void scan_chunks(const int* counts, int cells, Index chunk, const int* of_chunks,
                            int* ends) {
  __shared__ int before;
  __shared__ int of_warps[warp_size];
  const int earlier = sum_across_block(threadIdx.x < blockIdx.x ? of_chunks[threadIdx.x] : 0);
  if (threadIdx.x == 0) before = earlier;
  const unsigned warp = threadIdx.x / warp_size;
  for (Index first = blockIdx.x * chunk; first < (blockIdx.x + 1) * chunk; first += chunk_threads) {
    const Index i = first + threadIdx.x;
    int sum = running_sum_in_warp(i < cells ? counts[i] : 0);
    if (threadIdx.x % warp_size == warp_size - 1) of_warps[warp] = sum;
    __syncthreads();
    const unsigned lane = threadIdx.x % warp_size;
    sum += before + sum_across_lanes(lane < warp ? of_warps[lane] : 0);
    if (i < cells) ends[i] = sum;
    __syncthreads();
    if (threadIdx.x == chunk_threads - 1) before = sum;
  }
}

// Clears the counts, calls count(), and finds where each cell ends.
Work count_and_scan(int* counts, int* ends, int cells, const Launch& launch, const Work& count) {
  const int most_chunks = std::min(2 * launch.multiprocessors, chunk_threads);
  const Index chunk = round_up(ceil_div(cells, most_chunks), chunk_threads);
  const unsigned chunks = blocks_for(cells, chunk);
  return [=, of_chunks = launch.workspace<int>(chunks)] {
    STUDY_CUDA(cudaMemsetAsync(counts, 0, cells * sizeof(int), launch.stream));
    count();
    sum_chunks<<<chunks, chunk_threads, 0, launch.stream>>>(counts, cells, chunk, of_chunks);
    scan_chunks<<<chunks, chunk_threads, 0, launch.stream>>>(counts, cells, chunk, of_chunks, ends);
  };
}

__global__ void count_particles(const int* keys, int n, int* counts) {
  if (thread_x() < n) atomicAdd(counts + keys[thread_x()], 1);
}

template <class T>
__global__ void place_particles(Sort<T> p, int* ends) {
  const Index i = thread_x();
  if (i >= p.n) return;
  const int key = p.keys[i];
  const int to = atomicAdd(ends + key, -1) - 1;
  p.sorted_keys[to] = key;
  p.sorted_payloads[to] = p.payloads[i];
}

template <class T>
Work textbook(const Sort<T>& p, const Launch& launch) {
  int* counts = launch.workspace<int>(p.cells);
  int* ends = launch.workspace<int>(p.cells);
  return in_order({count_and_scan(counts, ends, p.cells, launch,
                                  linear_launch(count_particles, p.n, launch, p.keys, p.n, counts)),
                   linear_launch(place_particles<T>, p.n, launch, p, ends)});
}
STUDY_NATIVE_VARIANT(Sort, textbook, .summary = "a counting sort: count, scan, and place",
                     .blocks = {{256}}, .as_written = true);

struct CountAtomics {
  __host__ __device__ static int fetch_add([[maybe_unused]] int* to, int value) {
#ifdef __CUDA_ARCH__
    value = atomicAdd(to, value);
#endif
    return value;
  }
};

template <class T>
Work tuned(const Sort<T>& p, const Launch& launch) {
  using Arrays = SortArrays<Pointers, T>;
  const Arrays arrays(p, launch);
  const Work count = for_each_item(p.n, launch, CountParticle<Arrays, CountAtomics>{arrays});
  return in_order({count_and_scan(arrays.counts.data(), arrays.ends.data(), p.cells, launch, count),
                   for_each_item(Index{p.n} * Arrays::packs_per_payload, launch,
                                 PlacePayloadPack<Arrays>{arrays}),
                   for_each_item(Index{p.cells} * threads_per_sorted_cell, launch,
                                 WriteCellKeys<Arrays>{arrays})});
}
STUDY_NATIVE_VARIANT(Sort, tuned,
                     .summary = "one atomic a particle, whole sectors, and keys written in runs",
                     .blocks = sort_blocks());

}  // namespace
}  // namespace study
