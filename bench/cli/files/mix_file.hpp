// The file that --mix names. See docs/method.md.
#pragma once

#include <string>
#include <vector>

#include "bench/analysis/brief/mix.hpp"

namespace study {

// In the file's order. Both throw BadInput, with the file's name and the line.
std::vector<GivenShare> parse_shares(const std::string& text, const std::string& name);
std::vector<GivenShare> read_shares(const std::string& path);

}  // namespace study
