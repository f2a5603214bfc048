// What a trace of whole programs holds. See "Trace files" in docs/reference.md.
#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "bench/results/suite/results.hpp"

namespace study {

enum class Role : std::uint8_t { kokkos, native };
enum class OperationKind : std::uint8_t {
  fence,
  reduction,
  deep_copy,
  allocation,
  transfer,
  host_work,
  migration,  // of managed memory, during or after a kernel
  mpi
};
// In the order of a run. A program without a loop has its first kernel to its last as `loop`.
enum class PhaseKind : std::uint8_t { set_up, first_steps, loop, ending };
enum class FoundBy : std::uint8_t { launches, region };

inline Names names_of(Role /*tag*/) { return {"kokkos", "native"}; }
inline Names names_of(OperationKind /*tag*/) {
  return {"fence",    "reduction", "deep-copy", "allocation",
          "transfer", "host-work", "migration", "mpi"};
}
inline Names names_of(PhaseKind /*tag*/) { return {"set-up", "warm-up", "loop", "ending"}; }
inline Names names_of(FoundBy /*tag*/) { return {"launches", "region"}; }

// The name of a wait that Kokkos does not announce, before it launches a large functor.
constexpr auto wait_in_launch = "a wait inside a launch";

// The names of transfers and migrations.
constexpr auto to_the_gpu = "to the GPU";
constexpr auto to_the_host = "to the host";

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
  double idle_us = 0;         // for which the GPU then had nothing to do, less the host's own work
  double pageable_bytes = 0;  // the part of `bytes` that was copied to or from pageable memory
};

// Parts of the time that do not overlap. Without a GPU they are the CPU's.
struct Activity {
  double kernel_us = 0;
  double transfer_us = 0;
  double idle_us = 0;  // between the first and the last of the user's kernels
  double mpi_us = 0;   // the part of that in which the host was inside MPI

  double working_us() const { return kernel_us + transfer_us + idle_us; }
  double other_idle_us() const { return std::max(0.0, idle_us - mpi_us); }
};

// A Kokkos region or section, or an NVTX range. Its times include those of the regions inside it.
struct Region {
  std::string name{};  // its path, "step/halo"
  Index count = 0;
  double total_us = 0;   // on the host
  double kernel_us = 0;  // of the kernels that were launched in it, whenever they ran
  double idle_us = 0;    // while the host was in it
};

struct TracedWork {
  Activity activity{};
  std::vector<Kernel> kernels{};  // in the order of their first launches
  std::vector<Operation> operations{};
  std::vector<Region> regions{};  // only of a whole run
};

struct Phase {
  PhaseKind kind{};
  double total_us = 0;
  TracedWork work{};
};

// Launches that recur outside the time loop.
struct OtherLoop {
  std::string kernel{};
  Index steps = 0;
  double total_us = 0;
  PhaseKind phase{};
};

// Whether a loop has the rounds of a time loop, beside another. One that writes results has few.
bool has_enough_steps(Index steps, Index steps_of_other);

struct Loop {
  Index steps = 0;
  double total_us = 0;
  double step_us = 0;  // the median
  FoundBy found_by{};
  std::string kernel{};  // whose launch starts each step
  Index set_aside = 0;   // steps at either end that were far slower than all the others
  bool was_stopped = false;
  std::vector<OtherLoop> others{};
  // A sample of the steps, from all over the loop.
  std::vector<Index> step_numbers{};
  std::vector<double> step_times_us{};
};

// A process that ran kernels on several GPUs is one of these for each.
struct Process {
  std::string program{};
  int pid = 0;
  int rank = 0;
  int ranks = 0;         // 0 without a launcher
  double started_s = 0;  // since 1970, so that nodes can be compared
  double ended_s = 0;
  bool complete = false;
  int exit = 0;           // which a pipe or a script may hide
  std::string problem{};  // why the GPU's work could not be recorded
  Index dropped_records = 0;
  Index unnamed_records = 0;  // counted under "(others)", since the table of names was full
  Gpu gpu{};
  std::optional<int> gpu_number{};  // only where the process used several
  std::string kokkos_version{};     // empty if Kokkos never called the collector
  std::string kokkos_space{};
  Names kokkos_checks{};
  TracedWork work{};
  std::optional<Loop> loop{};
  std::vector<Phase> phases{};
};

std::string name_of_process(const Process& process);  // "rank 3", "GPU 1 of app 4711"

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
  std::optional<PhaseKind> phase{};
  std::string source{};  // of its kernel
};

// What makes up a program's working time, as parts of the wall clock.
struct ClockParts {
  double kernel_us;
  double transfer_us;
  double mpi_us;
  double other_idle_us;
  double lag_us;  // by which the slowest process ends after the mean one
};

struct Program {
  Role role{};
  std::string command{};
  int exit = 0;               // 128 and the number for a signal, as a shell gives it
  Samples wall_samples{};     // of the paired rounds, in which nothing is traced
  Samples loop_samples{};     // the time of its loop in each of those
  Index failed_rounds = 0;    // in which a process ended badly, though the command did not
  double traced_wall_us = 0;  // 0 if it did not come to be traced
  double overlap = 1;         // how many of its processes ran at a time
  TracedWork work{};          // the sum over its processes
  std::vector<FindingText> findings{};  // as saved; they count only if it has no processes
  std::vector<Process> processes{};
  std::optional<Loop> loop{};   // that of its slowest process
  std::vector<Phase> phases{};  // the sums over its processes; none in a trace of the first release
  // Why its kernels' machine code or their counters are missing, wholly or in part.
  std::string code_problem{};
  std::string counters_problem{};
  bool is_condensed = false;  // only its sums have the detail of its many processes

  // A sum over the processes, as the part of the wall clock that it takes.
  double on_the_clock(double summed_us) const { return summed_us / overlap; }
  double working_us() const;  // at least that of its slowest process
  ClockParts clock_parts() const;
  double run_us() const;      // the median untraced run, or else the traced one
  double startup_us() const;  // all of the traced run that is not working time

  const Phase* phase(PhaseKind kind) const;  // or null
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
  std::string region{};       // as --region gave it
  Shard rank{};               // of `study` itself, where a launcher started one for each rank
  bool is_uncounted = false;  // that launcher did not say how many, so the count is the least
  std::string job{};          // which that launcher gave them all, if it has a name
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
  Names kernels{};  // the patterns of --kernel
};

// One launch, operation or visit of a region, for a timeline.
struct Event {
  enum class Of : std::uint8_t { kernel, operation, region };

  std::uint64_t start_ns;  // since 1970
  std::uint64_t end_ns;
  std::uint32_t entry;  // in the process's kernels, operations or regions
  std::uint32_t track;  // a stream or a thread
  Of of;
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
