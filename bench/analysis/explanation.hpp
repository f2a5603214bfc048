// Splits the gap from Kokkos as written to best native into steps between measured rows.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "bench/base/statistics.hpp"
#include "bench/results/results.hpp"

namespace study {

enum class StepKind : std::uint8_t { shape, abstraction, shape_and_abstraction, algorithm, whole };

inline Names names_of(StepKind /*tag*/) {
  return {"launch shape", "abstraction", "shape and abstraction", "work per thread or algorithm",
          "whole gap"};
}

// The time of `from` over that of `to`: a ratio of medians, so that a chain of them multiplies out.
struct Step {
  StepKind kind;
  const Row* from;
  const Row* to;
  Ratio ratio;
};

struct Fix {
  const Row* row;
  bool keeps_algorithm;
  Ratio gain;                 // the time as written over this row's
  std::optional<Ratio> left;  // this row's time over best native's
};

struct Explanation {
  const Row* as_written = nullptr;  // null if none was timed; then there is nothing else
  std::optional<Step> whole{};      // none without a native row
  std::vector<Step> steps{};
  std::vector<Fix> fixes{};  // the cheaper first; each beats the one before by the margin
};

Explanation explain(const Rows& rows, double margin_percent);

struct Difference {
  std::string what;
  std::string from;
  std::string to;
};

// What differs between the main kernels of a step's two rows, and a sentence on what that shows.
struct Evidence {
  std::vector<Difference> differences{};
  std::string reading{};
};

Evidence evidence_for(const Step& step, double margin_percent);

// 1x256 becomes 256, since Kokkos launches as the first what CUDA launches as the second.
Block without_unit_sides(Block block);

// The row's policy with its block filled in. Empty if its variant declares none.
std::string policy_line(const Row& row);

}  // namespace study
