// What a variant is given, and what it hands back.
#pragma once

#include <cstddef>
#include <functional>
#include <stdexcept>
#include <string>
#include <vector>

#include "common/vocabulary.hpp"

struct CUstream_st;  // what cudaStream_t points to

namespace study {

inline std::vector<Block> linear_blocks() { return {{64}, {128}, {256}, {512}, {1024}}; }

struct Launch {
  Block block;          // never automatic for a native variant that has a sweep
  CUstream_st* stream;  // null on the host
  int multiprocessors;  // on the host, threads
  // Zeroed device memory that lives as long as the variant's work does.
  std::function<void*(std::size_t bytes)> allocate;

  // Host memory that the harness copies to `result`, untimed, before it checks that.
  std::function<void*(void* result, std::size_t bytes)> stand_in;

  // For a variant that delivers a result to the host; each call adds a value.
  template <class T>
  T* host_result(T* result) const {
    return static_cast<T*>(stand_in(result, sizeof(T)));
  }

  template <class T>
  T* workspace(Index count) const {
    return static_cast<T*>(allocate(static_cast<std::size_t>(count) * sizeof(T)));
  }
};

// The part that is timed. It queues the launches and need not wait for them.
using Work = std::function<void()>;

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
