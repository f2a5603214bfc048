// Why one row is slower than another, from what was measured of both. The causes are listed
// in docs/method.md.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "bench/results/suite/results.hpp"

namespace study {

// What the records of two rows show to differ, whether or not that is a cause.
struct Difference {
  std::string what;
  std::string from;
  std::string to;
};

// 1x256 becomes 256, since Kokkos launches as the first what CUDA launches as the second.
Block without_unit_sides(Block block);

// Of their main kernels, their launches and their counters, as far as both rows have those.
std::vector<Difference> differences_between(const Row& from, const Row& to);
std::vector<Difference> differences_between(const Kernel& from, const Kernel& to);

// "block 16x2 -> 256, registers 30 -> 16"
std::string differences_text(const std::vector<Difference>& differences);

// "348 M"
std::string amount_text(double amount);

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

using Causes = std::vector<FoundCause>;

// The measured differences that would each account for at least half of the gap between two timed
// rows on one model of GPU, the surest first. `context` is the slower row's.
Causes causes_between(const Row& one, const Row& other, const Context& context);

// "more traffic in kokkos range: its evidence; also fewer resident warps: its evidence"
std::string causes_text(const Causes& causes, const std::string& slower);

}  // namespace study
