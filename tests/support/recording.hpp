// The collector's recorders, for tests that feed them. Times are microseconds.
#pragma once

#include "bench/trace/collector/gpu_recorder.hpp"
#include "bench/trace/kernel_names.hpp"
#include "bench/trace/loop/phases.hpp"
#include "bench/trace/running_numbers.hpp"

namespace study::test {

constexpr Nanoseconds us = 1000;

struct Recorder {
  static Moment at(Nanoseconds time, std::uint32_t thread = 1) { return {thread, time * us}; }

  // Returns CUDA's number for the call.
  std::uint32_t launch(const std::string& label, Nanoseconds time, std::uint32_t thread = 1) {
    host.begin_kernel(at(time, thread), label, Pattern::parallel_for, true);
    gpu.remember(++calls, host.submit_kernel(at(time, thread), "symbol"));
    host.end(at(time, thread));
    return calls;
  }

  void ran(std::uint32_t call, Nanoseconds start, Nanoseconds end, Block grid = {1}) {
    gpu.add_kernel({call, 7, start * us, end * us}, "symbol", {grid, {256}}, [] { return 0.5; });
  }

  void fence(const char* name, Nanoseconds from, Nanoseconds to) {
    host.begin_fence(at(from), name, 2);
    host.end(at(to));
  }

  // As `study trace` gathers it from a process that ended in order.
  std::vector<ProcessPart> parts(bool was_stopped = false) {
    std::vector parts{ledger.part()};
    parts[0].process.complete = true;
    parts[0].was_stopped = was_stopped;
    gpu.settle(parts[0].course);
    fold_running_numbers(parts[0]);
    name_kernels(parts);
    return parts;
  }

  Process process(const LoopChoice& choice = {}) {
    return divide_run(parts(), choice, {}).processes.at(0);
  }
  TracedWork work() { return process().work; }

  Ledger ledger;
  RegionRecorder regions{ledger};
  HostRecorder host{ledger, regions};
  GpuRecorder gpu{ledger};
  std::uint32_t calls = 0;
};

}  // namespace study::test
