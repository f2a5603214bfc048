// What a run measured. Everything that is shown is derived from this. See docs/reference.md.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "bench/base/built_in.hpp"
#include "bench/results/kernel.hpp"
#include "bench/results/suite/case.hpp"

namespace study {

constexpr int results_schema = 1;
constexpr int most_ranks = 1 << 20;

enum class Status : std::uint8_t { ok, skipped, failed };
enum class Backend : std::uint8_t { cuda, host };

inline Names names_of(Status /*tag*/) { return {"ok", "skipped", "failed"}; }
inline Names names_of(Backend /*tag*/) { return {"cuda", "host"}; }

using Samples = std::vector<double>;  // microseconds, one for each round

struct Row {
  Case of{};
  std::string matrix_hash{};  // of the user's matrix, if the case has one and its file records it
  Impl impl{};
  std::string variant{};
  Block block{};
  Backend backend{};  // `host` rows are on the CPU in a GPU run too
  std::string summary{};
  std::string policy{};  // see Variant
  std::string twin{};
  std::string based_on{};
  std::string partner{};
  std::string feature{};
  std::string way_back{};
  bool as_written = false;
  bool fuses_steps = false;
  bool debug_build = false;

  Cost cost{};  // of all steps
  double footprint_bytes = 0;
  Ceiling ceiling = Ceiling::copy;
  bool should_reach_ceiling = false;
  bool compute_bound = false;
  bool counts_launches = false;

  Status status = Status::skipped;
  std::string reason{};
  bool unfinished = false;  // its case has not been measured to the end
  int part = 0;             // in the context's parts, if it has any
  std::vector<KernelLaunch> launched{};
  std::string symbol{};  // of the main kernel, if the row was traced
  Index transfers = 0;   // the GPU's copies and fills, in the run that timed its kernels
  double transfer_us = 0;
  std::optional<Counters> counters{};
  int iterations = 0;
  Samples samples{};
  Samples final_samples{};  // fresh rounds, for the winner of each implementation's sweep
  Samples later_samples{};  // on managed memory, the launch after each sample's first
  Samples copy_in_samples{};
  Samples copy_out_samples{};
  std::vector<int> clocks_mhz{};  // of the GPU's multiprocessors, during each of `samples`
  std::vector<int> final_clocks_mhz{};
  Names throttle_reasons{};  // that the driver gave for a sample that was kept
  int retaken = 0;           // samples that were throttled, and so taken again

  bool timed() const { return status == Status::ok && !samples.empty(); }
};

struct DeviceInfo {
  std::string name{};
  std::string id{};  // the start of a GPU's UUID, which tells two cards of one model apart
  std::string architecture{};
  std::string driver{};
  std::string runtime{};
  int multiprocessors = 0;  // on the host, threads
  int max_block_threads = 0;
  Index cache_bytes = 0;  // the last level
  Index memory_bytes = 0;
  double peak_gbps = 0;  // from the memory's clock and width; 0 when unknown
  int clock_mhz = 0;     // the multiprocessors' rated clock
};

using Ceilings = std::array<double, 3>;  // GB/s, by Ceiling

// The part of a plan that one rank or array task runs: every `count`th case, from `index` on.
struct Shard {
  int index = 0;
  int count = 1;
  bool replicated = false;  // each runs all of the plan

  bool divides() const { return count > 1 && !replicated; }
  bool holds(std::size_t case_number) const {
    return !divides() || case_number % count == static_cast<std::size_t>(index);
  }
  bool operator==(const Shard&) const = default;
};

// A merged or resumed file was measured in several separate runs, each with ceilings of its own.
struct Part {
  std::string device_id{};
  std::string date{};
  Ceilings ceilings_gbps{};
  double empty_launch_us = 0;
};

struct Context {
  Backend backend{};
  DeviceInfo device{};
  DeviceInfo cpu{};
  BuildInfo build{};
  std::string kokkos_version{};
  std::string kokkos_space{};
  std::optional<Names> kokkos_options{};  // none in a file that did not record them
  std::string note{};
  Ceilings ceilings_gbps{};
  double empty_launch_us = 0;
  std::string command{};
  std::string date{};
  std::uint64_t seed = 0;
  int rounds = 0;
  double margin_percent = 0;
  Names tools{};       // profilers that were loaded, and so are part of every time
  std::string plan{};  // a hash of what the whole plan measures, and how
  Shard shard{};
  std::vector<Part> parts{};

  Part own_part() const { return {device.id, date, ceilings_gbps, empty_launch_us}; }
  std::vector<Part> all_parts() const { return parts.empty() ? std::vector{own_part()} : parts; }
  Part part_of(const Row& row) const { return parts.empty() ? own_part() : parts.at(row.part); }
};

struct Source {
  std::string kernel;
  Impl impl;
  std::string file;
  std::string text;
  bool shared = false;  // a header that the variants include; `impl` is the first that does

  bool operator==(const Source&) const = default;
};

struct DeclaredWorkload {
  std::string name{};
  std::string title{};
  Form form = Form::none;
  std::string faithful_port{};

  bool operator==(const DeclaredWorkload&) const = default;
};

struct WorkloadRule : DeclaredRule {
  std::string kernel{};

  bool operator==(const WorkloadRule&) const = default;
};

enum class BuildKind : std::uint8_t { release, debug, checked };
inline Names names_of(BuildKind /*tag*/) { return {"release", "debug", "checked"}; }

// What it took to compile one file of so many kernels.
struct Compilation {
  Impl impl{};
  BuildKind build{};
  int kernels = 0;
  Samples cpu_samples{};
  double peak_bytes = 0;
  double object_bytes = 0;
  double program_bytes = 0;
};

struct Results {
  bool complete = false;
  std::string experiment{};
  Context context{};
  std::vector<Row> rows{};
  std::vector<Source> sources{};
  Names conclusion{};  // an experiment's, as its file has it
  std::vector<DeclaredWorkload> workloads{};
  std::vector<WorkloadRule> rules{};
  std::vector<Compilation> compilations{};  // of the experiment build-cost, which has no rows
};

// The number after the last "sm_", or 0 if there is none, as for -arch=native. Of several
// architectures, Kokkos and the launch bounds are built for the last.
long capability_in(const std::string& text);

std::string ceilings_text(const Ceilings& gbps);  // "copy 3051, read 3147, write 3258 GB/s"
// "Kokkos 5.0.2", and the run's note in brackets.
std::string kokkos_text(const Context& context);
// "shard 0 of 2", or "rank 0 of 2" for a replica.
std::string shard_text(const Shard& shard);
// "kokkos team 256"
std::string row_text(const Row& row);
// "stencil/f32/16384x16384/kokkos/team/256"
std::string benchmark_name(const Row& row);
bool same_configuration(const Row& a, const Row& b);

Index count_unfinished(std::span<const Row> rows);

// The lines between "// [EXAMPLE SIDE]" and "// [end]", without the marks' indent.
Names marked_lines(std::string_view code, const std::string& example, const std::string& side);

Names kernels_of(const Results& results);  // in the order in which they first appear

using Rows = std::vector<const Row*>;
Rows all_rows(const Results& results);
// The rows of each case, in the order in which the cases first appear.
std::vector<Rows> rows_by_case(const Results& results);

}  // namespace study
