#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "bench/results/results.hpp"

namespace study {

enum class Symptom : std::uint8_t {
  few_blocks,
  partial_warp,
  launch_bound,
  fits_in_cache,
  above_ceiling,
  spills,
  debug_build,
  noisy
};

inline Names names_of(Symptom /*tag*/) {
  return {"few-blocks",    "partial-warp", "launch-bound", "fits-in-cache",
          "above-ceiling", "spills",       "debug-build",  "noisy"};
}

struct Diagnosis {
  Symptom symptom;
  std::string evidence;
  std::string remedy;
};

bool is_noisy(const Row& row);

// What limits a timed row, or makes its figure mislead. The thresholds are in docs/method.md.
std::vector<Diagnosis> diagnose(const Row& row, const Context& context);

}  // namespace study
