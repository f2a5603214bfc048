// A CUDA runtime with no GPU behind it. It runs no kernel, but refuses what the real one would.
#pragma once

#include <string>

namespace study::stub {

// Throws for a GPU that the stub does not know.
void pose_as(const std::string& gpu);

// Reads what record-kernels wrote.
void learn_kernels(const std::string& path);

struct Launches {
  int accepted = 0;
  std::string refusal{};  // why the first refused launch was refused
};

// The launches since the last call.
Launches take_launches();

}  // namespace study::stub
