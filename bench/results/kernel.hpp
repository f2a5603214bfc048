// A measured kernel. A trace holds these, kernel_of() makes one of a row of the suite, and the
// rules read nothing else of either.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "bench/base/names.hpp"
#include "bench/results/counters.hpp"
#include "common/vocabulary.hpp"

namespace study {

enum class Pattern : std::uint8_t { none, parallel_for, parallel_reduce, parallel_scan };
enum class PolicyKind : std::uint8_t { none, range, mdrange, team };
// Which index of an MDRange runs fastest within a tile: the first, or the last.
enum class Order : std::uint8_t { unknown, left, right };
// A library's kernels are not the user's to tune, and Kokkos's own fill and copy Views.
enum class Author : std::uint8_t { user, kokkos, library };

inline Names names_of(Pattern /*tag*/) { return {"none", "for", "reduce", "scan"}; }
inline Names names_of(PolicyKind /*tag*/) { return {"none", "range", "mdrange", "team"}; }
inline Names names_of(Order /*tag*/) { return {"unknown", "left", "right"}; }
inline Names names_of(Author /*tag*/) { return {"user", "kokkos", "library"}; }

constexpr int most_policy_rank = 6;

struct Policy {
  Pattern pattern{};
  PolicyKind kind{};
  int rank = 0;  // of an MDRange, if it is known
  Order order{};
  int max_threads = 0;  // its LaunchBounds, or 0
  int min_blocks = 0;

  bool operator==(const Policy&) const = default;
};

// Kokkos's kernels are templates on their policy, so the mangled name holds it.
Policy policy_in_symbol(std::string_view symbol);
Policy policy_in_code(std::string_view code);

// A kernel as the CUDA runtime was asked to launch it.
struct KernelLaunch {
  Block grid{};
  Block block{};
  int registers = 0;
  Index shared_bytes = 0;
  Index local_bytes = 0;
  double occupancy = 0;  // the share of a multiprocessor's threads that can be resident
  Index count = 1;
  // A row's two come from an extra, traced run. Without one they are empty and 0.
  std::string name{};
  double time_us = 0;  // of all `count` launches

  double threads() const {
    return static_cast<double>(grid.threads()) * static_cast<double>(block.threads());
  }
};

// How many of each kind stand in a kernel's machine code, however often they run.
struct Instructions {
  Index f32 = 0;
  Index f64 = 0;
  Index conversions = 0;  // between those two
  Index powers = 0;       // calls of pow and powf
  Index accesses = 0;     // of global memory
  Index gathers = 0;      // those among them whose address a thread has loaded
  Index local_loads = 0;
  Index exchanges = 0;        // between threads, by shuffles or shared memory
  Index computing_loops = 0;  // that do arithmetic and touch no global memory
};

// What a launch does with the arrays that its arguments point into, by its machine code.
struct ArrayUse {
  double moved_bytes = 0;   // the least: what it reads once, and what it writes once more
  Index element_bytes = 0;  // the narrowest access
  // Of the sectors that a warp's accesses fetch, the share that they use, and the worst array.
  double sector_use = 1;
  std::string strided{};
  Index stride_bytes = 0;      // between neighbouring threads
  bool is_of_structs = false;  // of which the kernel touches only some fields
  // The smallest array that its atomics update.
  std::string atomic{};
  double atomic_bytes = 0;
};

// The launches of a kernel that had one grid and block.
struct KernelShape {
  KernelLaunch launch{};
  double total_us = 0;
  double reached_bytes = 0;  // the size of all allocations that its arguments point into
  std::optional<ArrayUse> arrays{};
  Index scratch_bytes = 0;  // of a team, at Kokkos's level 1
};

enum class Bound : std::uint8_t { memory, arithmetic, latency, atomics, launches };
inline Names names_of(Bound /*tag*/) {
  return {"memory", "arithmetic", "latency", "atomics", "launches"};
}

struct Speed {
  std::optional<double> gbps{};
  bool is_measured = false;  // by counters, and not estimated from the sizes of its arrays
  std::optional<double> ceiling_share{};
  std::optional<double> gflops{};
  std::optional<Bound> bound{};
};

// Launches that came straight after another, with no wait between. The two limits are steps of a
// scale, so that a few of these describe any number of launches.
struct BackToBack {
  double longest_us = 0;  // neither of the two launches ran for longer
  double pause_us = 0;    // nor was the GPU idle for longer between them
  Index count = 0;
  double total_us = 0;  // with those pauses
};

struct Kernel {
  std::string name{};    // only its entry for another region or device has the same one
  std::string region{};  // "step/halo"
  std::string symbol{};
  std::string source{};         // "flux.cpp:52", or without line information "advance()"
  std::optional<int> device{};  // as its process numbers them; none for a sum over several
  Policy policy{};
  Author author{};
  bool on_gpu = false;
  Index launches = 0;
  double total_us = 0;
  std::vector<KernelShape> shapes{};  // of a trace, the first few
  std::vector<BackToBack> back_to_back{};
  std::optional<Instructions> instructions{};
  std::optional<Counters> counters{};  // of a trace, for one launch of its main shape
  // The analysis sets the rest. The first two are the launch-bound ones among `back_to_back`.
  Index chained = 0;
  double chained_us = 0;
  Speed speed{};
};

// The shape with the most time, or if none was timed the most threads. Null on the CPU.
const KernelShape* main_shape(const Kernel& kernel);

struct Gpu {
  std::string name{};  // empty if none was used
  int multiprocessors = 0;
  int resident_threads = 0;  // of one multiprocessor
  double clock_mhz = 0;
  double peak_gbps = 0;
  // These are 0 where they are not known.
  double cache_bytes = 0;
  double link_gbps = 0;  // the rated speed of PCIe, one way
  double f32_gflops = 0;
  double f64_gflops = 0;

  double threads() const { return 1.0 * multiprocessors * resident_threads; }
};

}  // namespace study
