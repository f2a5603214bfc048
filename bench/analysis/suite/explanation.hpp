// Splits the gap from Kokkos as written to best native into steps between measured rows.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "bench/analysis/causes/causes.hpp"
#include "bench/base/statistics.hpp"

namespace study {

enum class StepKind : std::uint8_t {
  shape,
  own_algorithm,
  abstraction,
  shape_and_abstraction,
  algorithm,
  whole,
  // The parts of a step that changes the model.
  policy,
  body,
  body_and_shape,
  small_change,
  // Between the two rows of a verdict.
  verdict
};

inline Names names_of(StepKind /*tag*/) {
  return {"launch shape",
          "Kokkos's algorithm",
          "abstraction",
          "shape and abstraction",
          "work per thread or algorithm",
          "whole gap",
          "policy",
          "body",
          "body and shape",
          "small change",
          "verdict"};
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

bool keeps_algorithm_of(const Row& first_port, const Row& row);

// The fastest CUDA row that uses no feature which Kokkos lacks, if any was timed.
const Row* fastest_without_feature(const Rows& rows);

// The row's functor in a plain kernel, if that was timed.
const Row* control_of(const Row& row, const Rows& rows);

// A step from Kokkos to CUDA as the policy's cost and the body's. Empty for any other, or with no
// control.
std::vector<Step> parts_of(const Step& whole, const Rows& rows);

// From each variant that another is based on, to the best row of that other.
std::vector<Step> small_changes(const Rows& rows);

// The row's policy with its block filled in. Empty if its variant declares none.
std::string policy_line(const Row& row);

// What the records of two rows show about a step, and what they leave open.
struct Evidence {
  std::vector<Difference> differences{};
  Causes causes{};
  bool is_open = false;  // the step is a real one, and has no cause
  std::string reading{};
};

// `rows` are those of the step's case.
Evidence evidence_for(const Step& step, const Rows& rows, const Context& context);

}  // namespace study
