// What the rules on a time loop's waits, copies and allocations share.
#pragma once

#include "bench/analysis/rules/finding.hpp"

namespace study {

using Operations = std::vector<Operation>;

// A copy of up to this size fetches a result, and its cost is the wait.
constexpr double largest_result_bytes = 1024;

double bytes_each(const Operation& operation);
Operation sum_of(const Operations& operations);

// Those of a kind in the time loop, apart by who makes them: first the user, and then each call of
// Kokkos's. Each group has the remedy that the user has for it.
struct OperationGroup {
  Operations operations;
  Remedy remedy;
};
std::vector<OperationGroup> in_the_loop(const Program& program, OperationKind kind);

// All that the group costs is the saving. `shown` are those of it that the evidence counts.
Finding finding_of(Symptom symptom, const OperationGroup& group, const Operations& shown,
                   const Program& program);

}  // namespace study
