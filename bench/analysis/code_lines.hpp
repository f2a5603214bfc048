#pragma once

#include <string>

#include "common/numbers.hpp"

namespace study {

// Leaves out blank lines, comments, and the variants' registration, which is the harness's business
// and longer on the Kokkos side.
Index code_lines(const std::string& source);

}  // namespace study
