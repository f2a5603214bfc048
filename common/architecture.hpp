// What one multiprocessor holds, on the GPU that a file is compiled for. Launch bounds are template
// arguments, so both models take theirs from here and not from the running device.
#pragma once

#include <algorithm>
#include <cstddef>

namespace study {

struct Multiprocessor {
  int threads;
  int blocks;
  int shared_kib;
};

// `capability` is 90 for compute capability 9.0. An unknown one gets the least of every limit.
constexpr Multiprocessor multiprocessor_of(int capability) {
  switch (capability) {
    case 60: return {2048, 32, 64};
    case 61:
    case 70:
    case 72: return {2048, 32, 96};
    case 80: return {2048, 32, 164};
    case 86: return {1536, 16, 100};
    case 87: return {1536, 16, 164};
    case 89:
    case 120:
    case 121: return {1536, 24, 100};
    case 90:
    case 100:
    case 103: return {2048, 32, 228};
    default: return {1024, 16, 64};  // Turing's
  }
}

// STUDY_CAPABILITY lets the launch check pose as a GPU that its nvcc can no longer compile for.
#if defined(STUDY_CAPABILITY)
constexpr int compiled_capability = STUDY_CAPABILITY;
#elif defined(__CUDA_ARCH_LIST__)
constexpr int compiled_capability = std::min({__CUDA_ARCH_LIST__}) / 10;
#else
constexpr int compiled_capability = 90;  // a CPU ignores launch bounds
#endif
constexpr Multiprocessor multiprocessor = multiprocessor_of(compiled_capability);

// The second number of a kernel's launch bounds: `wanted`, or as many blocks as fit. Kokkos refuses
// to launch a team whose LaunchBounds ask for more.
constexpr int resident_blocks(int wanted, int threads, std::size_t shared_bytes = 0,
                              Multiprocessor room = multiprocessor) {
  // Beyond a block's own shared memory, the driver takes 1 KiB, and Kokkos a double for each thread
  // and a few words for the team. Counting both gives twins the same bounds.
  const std::size_t taken = shared_bytes + 1024 + sizeof(double) * threads + 64;
  const auto fit_in_shared = static_cast<int>(std::size_t{1024} * room.shared_kib / taken);
  return std::max(1, std::min({wanted, room.blocks, room.threads / threads, fit_in_shared}));
}

}  // namespace study
