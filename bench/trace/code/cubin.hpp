#pragma once

#include <map>
#include <string>
#include <string_view>

namespace study {

// The functions of a CUDA module, each with its index among the symbols. None if it is damaged.
std::map<std::string, std::size_t> functions_in(std::string_view cubin);

}  // namespace study
