// The processor that a row runs on. No other part of the harness knows of CUDA.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "bench/measure/device/matches.hpp"
#include "bench/results/suite/results.hpp"
#include "bench/trace/gpu_events.hpp"
#include "common/preparation.hpp"

namespace study {

using Allocation = std::shared_ptr<std::byte>;

struct Mismatches {
  Index count = 0;
  Index first = 0;
};

// What one run of some work put on the device.
struct Observed {
  std::vector<KernelLaunch> launches{};  // those of one kernel in one shape are counted together
  CUstream_st* timer_stream = nullptr;   // events on this stream enclose all of it,
  bool escapes_timer = false;            // unless some went to a non-blocking stream
};

// How fast the multiprocessors ran between two moments.
struct ClockReading {
  int mhz = 0;               // 0 if unknown
  Names throttle_reasons{};  // as the driver gives them at the end
};

// Every call has finished its work when it returns, and throws if it failed. The defaults are those
// of a CPU.
class Device {
 public:
  virtual ~Device() = default;

  virtual Backend backend() const = 0;
  virtual const DeviceInfo& info() const = 0;
  virtual double free_bytes() const = 0;
  virtual CUstream_st* stream() const { return nullptr; }
  // Replaces stream() by one that the caller owns.
  virtual void adopt_stream(CUstream_st* /*stream*/) {}
  // False once a fault has made the device unusable for this process.
  virtual bool alive() const { return true; }

  virtual Allocation allocate(std::size_t bytes, Memory memory) = 0;
  // Either side may be in host memory.
  virtual void copy(void* to, const void* from, std::size_t bytes) = 0;
  virtual void fill(void* to, unsigned char byte, std::size_t bytes) = 0;
  // Moves managed pages to the device.
  virtual void prefetch(void* /*data*/, std::size_t /*bytes*/) {}

  virtual Mismatches compare(const Comparison& comparison) = 0;
  virtual std::uint64_t checksum(const void* data, std::size_t bytes) = 0;

  // Runs the work. Throws Unsupported if a launch's shape is refused.
  virtual Observed observe(const Work& work) = 0;
  // Waits only for `timer_stream`.
  virtual double time_us(const Work& work, Timer timer, Cache cache, CUstream_st* timer_stream) = 0;
  // Waits for every stream, and says how much longer that took than it does on an idle device.
  virtual double drain_us() { return 0; }

  virtual void start_clock() {}
  virtual ClockReading read_clock() { return {}; }

  // The shape of the one kernel in the work, which is not run.
  virtual LaunchShape shape_of(const Work& /*work*/) { throw Unsupported("it needs a GPU"); }

  // Returns why the device cannot be traced, or nothing. No later time is a fair one.
  virtual std::string start_tracing() { return "it is no GPU"; }
  // What the work of the last time_us() with Timer::events did.
  virtual std::vector<GpuEvent> last_events() { return {}; }

  // Runs the work for a profiler. Each launch that it is to see lies in a range named by
  // name_for(weight), and stands for `weight` launches. Unless `sampled`, that is all of them.
  virtual void profile(const Work& /*work*/, bool /*sampled*/,
                       const std::function<std::string(double)>& /*name_for*/) {}

  // The fastest plain way to copy, read or write `bytes`. The work owns its buffers.
  virtual Work ceiling_work(Ceiling ceiling, std::size_t bytes) = 0;
  virtual Work empty_launch() { return {}; }

  // For Nsight's tools: NVTX ranges, and the part of the run that they are to profile.
  virtual void push_range(const std::string& /*name*/) {}
  virtual void pop_range() {}
  virtual void set_profiling(bool /*on*/) {}
};

// Ordinary, page-aligned memory.
Allocation allocate_on_host(std::size_t bytes);

std::unique_ptr<Device> open_host();

// Why no GPU can be used; empty when one can.
std::string why_no_gpu();
int gpu_count();
std::unique_ptr<Device> open_gpu(int index);

}  // namespace study
