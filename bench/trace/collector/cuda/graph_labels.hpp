#pragma once

#include <cuda.h>

#include <string>

namespace study {

struct GraphLabel {
  std::string symbol{};
  std::string label{};  // empty if the kernel is not Kokkos's, or its label cannot be read
};

// While Kokkos adds the kernel to a graph.
GraphLabel graph_node_label(CUfunction kernel, void** arguments);

}  // namespace study
