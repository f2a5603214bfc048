#pragma once

#include <string>
#include <string_view>
#include <variant>

#include "bench/results/suite/results.hpp"
#include "bench/results/trace/trace.hpp"

namespace study {

using Saved = std::variant<Results, Trace>;

// All throw BadInput with the cause, and those that read name the file too.
Saved parse_saved(std::string_view text);
Saved read_saved(const std::string& path);
Results parse_results(std::string_view text);
Results read_results(const std::string& path);

}  // namespace study
