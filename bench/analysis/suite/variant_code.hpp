// Finds the code that a variant uses, in the source that a results file holds.
#pragma once

#include <map>
#include <optional>
#include <vector>

#include "bench/results/suite/results.hpp"

namespace study {

// The lines of each top-level definition, by its file and its place in that.
using UsedCode = std::map<std::pair<std::string, std::size_t>, Index>;

// The variants' functions, and all that those name, however indirectly. `sources` are those of one
// workload. None if a variant's function is not among them.
std::optional<UsedCode> code_used_by(const Names& variants, Impl impl,
                                     const std::vector<Source>& sources);

}  // namespace study
