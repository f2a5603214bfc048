// The harness's own kernels. Each is queued on the stream, and leaves its answer in device memory.
#pragma once

#include <cstddef>

#include "bench/measure/device/matches.hpp"
#include "common/launch.hpp"

namespace study {

using Counter = unsigned long long;  // what CUDA's 64-bit atomics take

// Adds the mismatches to answer[0], and lowers answer[1] to the first one's index.
void queue_compare(const Comparison& comparison, Counter* answer, CUstream_st* stream);
// Adds the checksum to *answer.
void queue_checksum(const void* data, Index bytes, Counter* answer, CUstream_st* stream);
void queue_random_floats(void* data, std::size_t bytes, CUstream_st* stream);
// Reads a zeroed buffer, which evicts the problem and leaves no dirty line to write back.
void queue_cache_flush(void* zeros, std::size_t bytes, CUstream_st* stream);
void queue_delay(int microseconds, CUstream_st* stream);
constexpr auto delay_kernel_name = "study_delay";  // as part of its symbol
void queue_nothing(CUstream_st* stream);

struct ClockMark {
  long long cycles;
  unsigned long long nanoseconds;
};

// Each multiprocessor that gets one of the blocks writes its own mark, if it is among `count`.
void queue_clock_marks(ClockMark* marks, int count, CUstream_st* stream);

// CUB's sum of floats. With a null workspace it only sets workspace_bytes.
void queue_sum(void* workspace, std::size_t& workspace_bytes, const void* data, std::size_t bytes,
               void* answer, CUstream_st* stream);

}  // namespace study
