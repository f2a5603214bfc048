// The file that --config names. See docs/usage.md.
#pragma once

#include <functional>
#include <string>

#include "bench/base/names.hpp"

namespace study {

std::string read_config_text(const std::string& path);

// Hands over each key and its values, as the command line would give them. An error, even one from
// `take`, gives `name` and the line.
void read_config_entries(
    const std::string& text, const std::string& name,
    const std::function<void(const std::string& key, const Names& items)>& take);

}  // namespace study
