// The processor that a row runs on. No other part of the harness knows of CUDA.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <stdexcept>
#include <string>
#include <vector>

#include "bench/measure/device/matches.hpp"
#include "bench/results/results.hpp"
#include "common/launch.hpp"

namespace study {

using Allocation = std::shared_ptr<std::byte>;

struct Mismatches {
  Index count = 0;
  Index first = 0;
};

// Every call has finished its work when it returns, and throws if it failed.
class Device {
 public:
  virtual ~Device() = default;

  virtual Backend backend() const = 0;
  virtual const DeviceInfo& info() const = 0;
  virtual double free_bytes() const = 0;
  virtual CUstream_st* stream() const = 0;
  // False once a fault has made the device unusable for this process.
  virtual bool alive() const = 0;

  virtual Allocation allocate(std::size_t bytes, Memory memory) = 0;
  // Either side may be in host memory.
  virtual void copy(void* to, const void* from, std::size_t bytes) = 0;
  virtual void fill(void* to, unsigned char byte, std::size_t bytes) = 0;
  // Moves managed pages to the device.
  virtual void prefetch(void* data, std::size_t bytes) = 0;

  virtual Mismatches compare(const Comparison& comparison) = 0;
  virtual std::uint64_t checksum(const void* data, std::size_t bytes) = 0;

  // Runs the work, and says what it launched. Throws Unsupported if a launch's shape is refused.
  virtual std::vector<KernelLaunch> observe(const Work& work) = 0;
  virtual double time_us(const Work& work, Timer timer, Cache cache) = 0;

  // The fastest plain way to copy, read or write `bytes`. The work owns its buffers.
  virtual Work ceiling_work(Ceiling ceiling, std::size_t bytes) = 0;
  virtual Work empty_launch() = 0;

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
// Throws an Error when there is no GPU of that index.
std::unique_ptr<Device> open_gpu(int index);

}  // namespace study
