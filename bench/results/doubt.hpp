// The reasons not to trust a figure. A verdict lists its own, and no gate passes with one.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "bench/results/suite/case.hpp"

namespace study {

enum class Doubt : std::uint8_t {
  weak_baseline,
  missing_twin,
  checked_build,
  other_architecture,
  unsteady_gpu,
  slow_gpu,
  uneven_clocks,
  tool_loaded,
  debug_build,
  failed,
  incomplete,
  different_work,
  wrong_commands,
  other_gpu,
  other_loop,
  // Only a gate raises these.
  shard,
  skipped,
  no_baseline,
  missing_rows,
  inconclusive
};

inline Names names_of(Doubt /*tag*/) {
  return {"weak-baseline",  "missing-twin", "checked-build", "other-architecture",
          "unsteady-gpu",   "slow-gpu",     "uneven-clocks", "tool-loaded",
          "debug-build",    "failed",       "incomplete",    "different-work",
          "wrong-commands", "other-gpu",    "other-loop",    "shard",
          "skipped",        "no-baseline",  "missing-rows",  "inconclusive"};
}

// Whether it weakens every verdict of its run.
constexpr bool is_run_wide(Doubt doubt) {
  return doubt == Doubt::checked_build || doubt == Doubt::other_architecture ||
         doubt == Doubt::unsteady_gpu || doubt == Doubt::slow_gpu || doubt == Doubt::tool_loaded;
}

struct Caveat {
  Doubt id;
  std::string evidence;

  bool operator==(const Caveat&) const = default;
};

using Caveats = std::vector<Caveat>;

}  // namespace study
