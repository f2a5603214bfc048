// What a variant is given, and what it hands back.
#pragma once

#include <cstddef>
#include <functional>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

#include "common/vocabulary.hpp"

struct CUstream_st;  // what cudaStream_t points to

namespace study {

inline std::vector<Block> linear_blocks() { return {{64}, {128}, {256}, {512}, {1024}}; }

// The part that is timed. It queues the launches and need not wait for them.
using Work = std::function<void()>;

inline Work in_order(std::vector<Work> steps) {
  return [steps = std::move(steps)] {
    for (const Work& step : steps) step();
  };
}

struct Launch {
  Block block;          // never automatic for a native variant that has a sweep
  CUstream_st* stream;  // that of Kokkos's default instance too; null on the host
  int multiprocessors;  // on the host, threads
  // Zeroed device memory that lives as long as the variant's work does.
  std::function<void*(std::size_t bytes)> allocate;
  // Host memory that the harness copies to `result`, untimed, before it checks that.
  std::function<void*(void* result, std::size_t bytes)> host_copy_of;

  // For a variant that keeps its data in arrays of its own. Neither step is timed.
  // before(fill) runs `fill` ahead of every run of the work.
  std::function<void(Work)> before = [](const Work& /*fill*/) {};
  // after(hand_back) runs `hand_back` once the run that is verified has taken all of its steps.
  std::function<void(Work)> after = [](const Work& /*hand_back*/) {};

  // Where a variant writes a result that it delivers to the host. There may be several.
  template <class T>
  T* host_result(T* result, Index count = 1) const {
    return static_cast<T*>(host_copy_of(result, static_cast<std::size_t>(count) * sizeof(T)));
  }

  template <class T>
  T* workspace(Index count) const {
    return static_cast<T*>(allocate(static_cast<std::size_t>(count) * sizeof(T)));
  }
};

// Thrown by a variant for a shape or size that it cannot run: the row is skipped with the reason.
struct Unsupported : std::runtime_error {
  using std::runtime_error::runtime_error;
};

// For a kernel that counts in 32 bits, which on a GPU is faster.
inline int checked_int(Index count) {
  if (!fits_int(count)) throw Unsupported(std::to_string(count) + " does not fit its 32-bit index");
  return static_cast<int>(count);
}

inline void require_small_graph(Index nodes) {
  if (nodes > 10000)
    throw Unsupported("a graph holds a node for each launch, and at most 10000 here");
}

}  // namespace study
