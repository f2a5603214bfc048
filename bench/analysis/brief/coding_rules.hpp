// The small changes to Kokkos code that the suite measures. Which of them are worth making is not
// said here: that follows from a study's results.
#pragma once

#include <string>
#include <vector>

#include "bench/base/names.hpp"

namespace study {

// Two Kokkos variants of one workload that differ by a change.
struct VariantPair {
  std::string workload;
  std::string before;
  std::string after;
  std::string example{};  // in kokkos/rules/examples.cpp; if empty, the two rows' policy lines
};

struct CodingChange {
  std::string advice;  // in the imperative, with no full stop
  std::vector<VariantPair> pairs;
};

const std::vector<CodingChange>& suite_changes();

// `side` is "before" or "after".
Names example_code(const std::string& example, const std::string& side);

}  // namespace study
