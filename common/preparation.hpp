// What passes between the harness and the Kokkos helpers while a variant prepares its work.
#pragma once

#include <cstddef>
#include <functional>
#include <string>
#include <vector>

#include "common/launch.hpp"

namespace study {

struct LaunchShape {
  Block grid;
  Block block;
  std::size_t shared_bytes = 0;  // dynamic
};

struct Preparation {
  // Set only for a control row. Gives the shape of the one kernel in `work`, and does not run it.
  std::function<LaunchShape(const Work& work)> shape_of{};

  int plain_kernels = 0;                    // that have taken a policy's place
  std::vector<std::string> policy_lines{};  // each once
};

// Null while no variant is preparing.
inline Preparation* current_preparation = nullptr;

}  // namespace study
