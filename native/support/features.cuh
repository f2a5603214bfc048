// What later GPUs have and Kokkos has no call for. For an earlier GPU these compile to nothing, so
// a variant that uses one first calls require_capability().
#pragma once

#include <cuda_pipeline_primitives.h>

#include <string>

#include "common/architecture.hpp"
#include "native/support/grid.cuh"

namespace study {

constexpr int ampere = 80;
constexpr int hopper = 90;

// The way back for a kernel that no library has.
constexpr auto as_a_cuda_kernel =
    "keep this kernel in CUDA, and launch it on the Views' data() and space.cuda_stream()";

inline void require_capability(int least) {
  if (compiled_capability >= least) return;
  const auto text = [](int each) {
    return std::to_string(each / 10) + "." + std::to_string(each % 10);
  };
  throw Unsupported("it needs compute capability " + text(least) + ", and this build is for " +
                    text(compiled_capability));
}

__device__ inline unsigned shared_address(const void* pointer) {
  return static_cast<unsigned>(__cvta_generic_to_shared(pointer));
}

// Starts a copy of 8 or 16 bytes to shared memory, past the registers. Unless the source `exists`,
// it writes zeros.
template <int bytes>
__device__ void copy_async([[maybe_unused]] void* to, [[maybe_unused]] const void* from,
                           [[maybe_unused]] bool exists = true) {
#if __CUDA_ARCH__ >= 800
  const int valid = exists ? bytes : 0;
  if constexpr (bytes == 16) {
    asm volatile("cp.async.cg.shared.global [%0], [%1], 16, %2;" ::"r"(shared_address(to)),
                 "l"(from), "r"(valid)
                 : "memory");
  } else {
    asm volatile("cp.async.ca.shared.global [%0], [%1], %2, %3;" ::"r"(shared_address(to)),
                 "l"(from), "n"(bytes), "r"(valid)
                 : "memory");
  }
#endif
}

// For those that this thread has started.
__device__ inline void wait_for_copies() {
  __pipeline_commit();
  __pipeline_wait_prior(0);
}

}  // namespace study
