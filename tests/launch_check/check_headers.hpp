#pragma once

#include <string>
#include <vector>

namespace study {

// Tries the parts of the public headers that need nvcc or Kokkos's CUDA backend, and says what is
// wrong with them. Kokkos must be running.
std::vector<std::string> public_header_faults();

// The same for the lines that `explain` offers.
std::vector<std::string> policy_line_faults();

}  // namespace study
