#pragma once

#include <string>
#include <string_view>

#include "bench/results/results.hpp"

namespace study {

constexpr std::size_t largest_results_file = std::size_t{512} << 20;
constexpr int deepest_nesting = 32;

// Both throw BadInput with the cause; the second names the file too.
Results parse_results(std::string_view text);
Results read_results(const std::string& path);

}  // namespace study
