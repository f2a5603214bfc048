// Counts lines of code in the source that a results file holds: a whole file's, or a variant's.
#pragma once

#include <map>
#include <optional>
#include <vector>

#include "bench/results/suite/results.hpp"

namespace study {

// Leaves out blank lines, comments, and the variants' registration, which is the harness's business
// and longer on the Kokkos side.
Index code_lines(const std::string& source);

// The lines of each top-level definition, by its file and its place in that.
using UsedCode = std::map<std::pair<std::string, std::size_t>, Index>;

// The variants' functions, and all that those name, however indirectly. `sources` are those of one
// workload. None if a variant's function is not among them.
std::optional<UsedCode> code_used_by(const Names& variants, Impl impl,
                                     const std::vector<Source>& sources);

}  // namespace study
