// The symptoms that a harness's row and a program's trace can show, and the rules on a launch's
// shape that both follow. The thresholds are in docs/method.md.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "bench/results/suite/results.hpp"

namespace study {

enum class Symptom : std::uint8_t {
  few_blocks,
  partial_warp,
  launch_bound,
  fits_in_cache,
  above_ceiling,
  spills,
  debug_build,
  noisy,
  small_tile,
  narrow_reduction,
  register_limited,
  throttled,
  // Only a trace shows these.
  fences,
  host_results,
  allocation_in_loop,
  copy_in_loop,
  checked_build
};

inline Names names_of(Symptom /*tag*/) {
  return {"few-blocks",       "partial-warp", "launch-bound", "fits-in-cache", "above-ceiling",
          "spills",           "debug-build",  "noisy",        "small-tile",    "narrow-reduction",
          "register-limited", "throttled",    "fences",       "host-results",  "allocation-in-loop",
          "copy-in-loop",     "checked-build"};
}

struct Diagnosis {
  Symptom symptom;
  std::string evidence;
  std::string remedy;
};

// What is known of a launch beyond its shape.
struct LaunchSetting {
  int multiprocessors = 0;
  int resident_threads = 0;  // of one multiprocessor
  std::string kokkos_version{};
  bool is_mdrange = false;
  bool needs_no_more_threads = false;  // it is near the memory's speed, or bound by arithmetic
};

// The most telling first.
std::vector<Diagnosis> diagnose_launch(const KernelLaunch& launch, const LaunchSetting& setting);

Diagnosis launch_bound(std::string evidence);

// 4, 7 and 1 for "4.7.01". A part that is no number gives 0.
std::vector<long> version_numbers(const std::string& version);

// False for a version that cannot be read.
bool is_kokkos_before(const std::string& version, int major, int minor);

// The threads of a narrow reduction that have work, if its tile is the default one.
Index working_threads(const KernelLaunch& launch, const std::string& kokkos_version);

}  // namespace study
