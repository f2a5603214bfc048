// What a study's workloads declare in their files. Which rules are worth following is not said
// here: that follows from the results.
#pragma once

#include "bench/analysis/suite/study.hpp"

namespace study {

// From the first file that has the workload. It is only a name if none declares more.
DeclaredWorkload declaration_of(const Study& study, const std::string& workload);

// The declarations that share their advice, and so measure one change to Kokkos code.
using CodingChange = std::vector<WorkloadRule>;

std::vector<CodingChange> changes_in(const std::vector<const Run*>& runs);

}  // namespace study
