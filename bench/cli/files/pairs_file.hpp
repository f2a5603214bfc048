// The file in which a user corrects the pairs of kernels. See docs/trace.md.
#pragma once

#include <string>
#include <vector>

#include "bench/results/trace/trace_file.hpp"

namespace study {

// Both throw BadInput, with the file's name and the line.
std::vector<GivenPair> parse_pairs(const std::string& text, const std::string& name);
std::vector<GivenPair> read_pairs(const std::string& path);

// Doubtful pairs and unpaired kernels are comments, so that only the user makes them sure.
std::string pairs_text(const std::vector<KernelPair>& pairs);

}  // namespace study
