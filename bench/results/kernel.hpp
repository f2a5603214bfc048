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

// The launches of a kernel that had one grid and block.
struct KernelShape {
  KernelLaunch launch{};
  double total_us = 0;
  double reached_bytes = 0;  // the size of all allocations that its arguments point into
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
  std::optional<int> device{};  // as its process numbers them; none for a sum over several
  Policy policy{};
  Author author{};
  bool on_gpu = false;
  Index launches = 0;
  double total_us = 0;
  std::vector<KernelShape> shapes{};  // of a trace, the first few
  std::vector<BackToBack> back_to_back{};
  std::optional<Counters> counters{};
  // The analysis sets these to the launch-bound ones among `back_to_back`.
  Index chained = 0;
  double chained_us = 0;
};

// The shape with the most time, or if none was timed the most threads. Null on the CPU.
const KernelShape* main_shape(const Kernel& kernel);

struct Gpu {
  std::string name{};  // empty if none was used
  int multiprocessors = 0;
  int resident_threads = 0;  // of one multiprocessor
  double clock_mhz = 0;
  double peak_gbps = 0;

  double threads() const { return 1.0 * multiprocessors * resident_threads; }
};

}  // namespace study
