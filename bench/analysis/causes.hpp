// Why one row is slower than another, from what was measured of both. The rules and their
// thresholds are in docs/causes.md.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "bench/results/results.hpp"

namespace study {

enum class Cause : std::uint8_t {
  instructions,
  traffic,
  resident_warps,
  few_blocks,
  launches,
  host,
  bytes_in_flight,
  clock
};

inline Names names_of(Cause /*tag*/) {
  return {"more instructions", "more traffic",     "fewer resident warps",  "too few blocks",
          "more launches",     "time on the host", "fewer bytes in flight", "a lower clock"};
}

struct FoundCause {
  Cause cause;
  std::string evidence;  // the slower row's figures come first
};

// Of the slower of the two, which are timed rows on one model of GPU. None if no measured
// difference accounts for at least half of the gap. `context` is the slower row's.
std::optional<FoundCause> cause_between(const Row& one, const Row& other, const Context& context);

}  // namespace study
