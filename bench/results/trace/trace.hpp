// What a trace of whole programs holds. See "A trace file" in docs/results-file.md.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "bench/results/suite/results.hpp"

namespace study {

enum class Role : std::uint8_t { kokkos, native };
enum class OperationKind : std::uint8_t { fence, reduction, deep_copy, allocation, transfer };

inline Names names_of(Role /*tag*/) { return {"kokkos", "native"}; }
inline Names names_of(OperationKind /*tag*/) {
  return {"fence", "reduction", "deep-copy", "allocation", "transfer"};
}

// The name of a wait that Kokkos does not announce, before it launches a large functor.
constexpr auto wait_in_launch = "a wait inside a launch";

// Something other than a kernel that a program does at one place.
struct Operation {
  OperationKind kind{};
  std::string name{};
  std::string region{};
  std::string after{};  // the kernel that was launched last before it
  Index count = 0;
  Index repeats = 0;  // the times that it came again after a kernel, as it does in a time loop
  double bytes = 0;
  double host_us = 0;
  double gpu_us = 0;
  double idle_us = 0;  // for which the GPU then had nothing to do, less the host's own work
};

// Parts of the time that do not overlap. Without a GPU they are the CPU's.
struct Activity {
  double kernel_us = 0;
  double transfer_us = 0;
  double idle_us = 0;  // between the first and the last of the user's kernels

  double working_us() const { return kernel_us + transfer_us + idle_us; }
};

struct TracedWork {
  Activity activity{};
  std::vector<Kernel> kernels{};  // in the order of their first launches
  std::vector<Operation> operations{};
};

struct Process {
  std::string program{};
  int pid = 0;
  int rank = 0;
  int ranks = 0;         // 0 without a launcher
  double started_s = 0;  // since 1970, so that nodes can be compared
  double ended_s = 0;
  bool complete = false;
  std::string problem{};  // why the GPU's work could not be recorded
  Index dropped_records = 0;
  Index unnamed_records = 0;  // counted under "(others)", since the table of names was full
  Gpu gpu{};
  std::string kokkos_version{};  // empty if Kokkos never called the collector
  std::string kokkos_space{};
  Names kokkos_checks{};
  TracedWork work{};
};

// A finding in words, as files and screens have it.
struct FindingText {
  std::string id{};
  std::string kernel{};  // the one with the most to gain, if it is about kernels
  std::string evidence{};
  std::string remedy{};
  std::optional<double> saving_us{};
  std::string basis{};            // of the saving, or why there is none
  double covers_us = 0;           // the time of what it is about
  bool in_both_versions = false;  // the native version loses at least half as much to it
};

struct Program {
  Role role{};
  std::string command{};
  int exit = 0;                         // 128 and the number for a signal, as a shell gives it
  Samples wall_samples{};               // of untraced runs
  double traced_wall_us = 0;            // 0 if it did not come to be traced
  double overlap = 1;                   // how many of its processes ran at a time
  TracedWork work{};                    // the sum over its processes
  std::vector<FindingText> findings{};  // as saved; they count only if it has no processes
  std::vector<Process> processes{};

  // A sum over the processes, as the part of the wall clock that it takes.
  double on_the_clock(double summed_us) const { return summed_us / overlap; }
  double working_us() const { return on_the_clock(work.activity.working_us()); }
  double run_us() const;      // the median untraced run, or else the traced one
  double startup_us() const;  // all of the traced run that is not working time

  // The first process that used a GPU, or else the first that used Kokkos, or else an empty one.
  const Process& main_process() const;
  bool used_gpu() const { return !main_process().gpu.name.empty(); }
};

// A Kokkos kernel, and the CUDA kernels that do its work by the user's word; they may be none.
struct GivenPair {
  std::string kokkos{};
  Names native{};
};

struct TraceContext {
  std::string date{};
  std::string note{};
  std::string version{};
  std::string commit{};
  std::uint64_t seed = 0;
  double margin_percent = 2;
  Shard rank{};  // of `study` itself, where a launcher started one for each rank
};

struct Trace {
  bool complete = false;
  TraceContext context{};
  std::vector<Program> programs{};  // one, or the native version and then the Kokkos one
  std::vector<GivenPair> given_pairs{};

  bool has_two_versions() const { return programs.size() == 2; }
};

struct TraceFile {
  std::string name;
  Trace trace;
};

// One launch or operation of a process, for a timeline.
struct Event {
  std::uint64_t start_ns;  // since 1970
  std::uint64_t end_ns;
  std::uint32_t entry;  // in the process's kernels or operations
  std::uint32_t track;  // a stream or a thread
  bool is_kernel;
  bool on_gpu;
};

struct Timeline {
  std::vector<Event> events{};
  Index left_out = 0;
};

struct ProcessTimeline {
  Role role;
  Process process;
  Timeline timeline;
};

}  // namespace study
