#pragma once

#include "bench/results/trace/trace.hpp"

namespace study {

struct TreeLine {
  std::string title;  // ". . halo", with a dot for each region around it
  Region region;
};

// The longest regions, each under the one that holds it, and in the order of their first visits.
std::vector<TreeLine> region_tree(const Program& program, std::size_t most,
                                  std::size_t longest_name);

}  // namespace study
