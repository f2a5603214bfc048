// The matrix reaches shared memory without passing through the threads' registers.
#include "common/algorithms/staged_rows.hpp"
#include "native/support/features.cuh"

namespace study {
namespace {

// Each thread starts its share of the copies.
struct AsyncCopies {
  static constexpr int least_capability = ampere;

  __device__ static void start(Pack<int>* to, const Pack<int>* from, int packs) {
    for (int i = threadIdx.x; i < packs; i += blockDim.x) copy_async<16>(to + i, from + i);
  }

  __device__ static void wait() {
    wait_for_copies();
    __syncthreads();
  }
};

// One thread hands a whole copy to the copy engine, and marks its lines as first to be evicted.
class BulkCopies {
 public:
  static constexpr int least_capability = hopper;

  __device__ BulkCopies() {
#if __CUDA_ARCH__ >= 900
    if (threadIdx.x != 0) return;
    asm volatile("mbarrier.init.shared.b64 [%0], 2;" ::"r"(arrivals())
                 : "memory");  // of two copies
    asm volatile("fence.proxy.async.shared::cta;" ::: "memory");
#endif
  }

  __device__ static void start([[maybe_unused]] Pack<int>* to,
                               [[maybe_unused]] const Pack<int>* from, [[maybe_unused]] int packs) {
#if __CUDA_ARCH__ >= 900
    if (threadIdx.x != 0) return;
    const unsigned bytes = packs * sizeof *from;
    asm volatile("mbarrier.arrive.expect_tx.shared.b64 _, [%0], %1;" ::"r"(arrivals()), "r"(bytes)
                 : "memory");
    if (bytes == 0) return;
    asm volatile(
        "{ .reg .b64 once; createpolicy.fractional.L2::evict_first.b64 once, 1.0; "
        "cp.async.bulk.shared::cluster.global.mbarrier::complete_tx::bytes.L2::cache_hint "
        "[%0], [%1], %2, [%3], once; }" ::"r"(shared_address(to)),
        "l"(from), "r"(bytes), "r"(arrivals())
        : "memory");
#endif
  }

  __device__ void wait() {
    __syncthreads();
#if __CUDA_ARCH__ >= 900
    for (unsigned arrived = 0; arrived == 0;) {
      asm volatile(
          "{ .reg .pred done; mbarrier.try_wait.parity.shared.b64 done, [%1], %2; "
          "selp.u32 %0, 1, 0, done; }"
          : "=r"(arrived)
          : "r"(arrivals()), "r"(phase_)
          : "memory");
    }
#endif
    phase_ ^= 1;
  }

 private:
  [[maybe_unused]] __device__ static unsigned arrivals() {
    __shared__ std::uint64_t barrier;
    return shared_address(&barrier);
  }

  unsigned phase_ = 0;
};

// Only the matrix's last entries can be less than a pack.
template <class Copies, class Item>
__device__ void start_copying(Item* to, const Item* from, int count) {
  constexpr int lanes = Pack<Item>::size;
  Copies::start(reinterpret_cast<Pack<int>*>(to), reinterpret_cast<const Pack<int>*>(from),
                count / lanes);
  for (int i = count / lanes * lanes + threadIdx.x; i < count; i += blockDim.x) to[i] = from[i];
}

template <class Copies, class T>
__global__ void __launch_bounds__(largest_staged_block, staged_blocks_per_multiprocessor<T>)
    multiply_staged_rows(StagedRows<Pointers, T> p) {
  extern __shared__ __align__(128) char staged_bytes[];
  T* values = reinterpret_cast<T*>(staged_bytes);
  int* indices = reinterpret_cast<int*>(values + p.capacity);
  Copies copies;
  const auto stage = [&](int first, int count) {
    start_copying<Copies>(indices, &p.indices(first), count);
    start_copying<Copies>(values, &p.values(first), count);
    copies.wait();
  };
  p.multiply(blockIdx.x, blockDim.x, threadIdx.x, values, indices, stage, [] { __syncthreads(); });
}

template <class Copies, class T>
Work staged(const SpMV<T>& p, const Launch& launch) {
  require_capability(Copies::least_capability);
  const StagedRows<Pointers, T> rows(p, launch.block.x);
  return [=, grid = blocks_for(p.a.rows, launch.block.x)] {
    multiply_staged_rows<Copies>
        <<<grid, launch.block.x, rows.shared_bytes(), launch.stream>>>(rows);
  };
}

STUDY_NATIVE_VARIANT(SpMV, staged<AsyncCopies>, .name = "staged-async",
                     .summary = "a row a thread, copied asynchronously to shared memory",
                     .blocks = staged_row_blocks(), .feature = "asynchronous copies",
                     .way_back = as_a_cuda_kernel);
STUDY_NATIVE_VARIANT(SpMV, staged<BulkCopies>, .name = "staged-bulk",
                     .summary = "the same, with the bulk copy engine",
                     .blocks = staged_row_blocks(), .feature = "asynchronous copies",
                     .way_back = as_a_cuda_kernel);

}  // namespace
}  // namespace study
