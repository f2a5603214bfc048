#pragma once

#include <string>

#include "bench/base/names.hpp"
#include "common/numbers.hpp"

namespace study {

// Without their comments and indents, and without those that are then empty.
Names lines_of_code(const std::string& source);

// Leaves out blank lines, comments, and the variants' registration, which is the harness's business
// and longer on the Kokkos side.
Index code_lines(const std::string& source);

}  // namespace study
