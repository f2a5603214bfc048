// A space or a comma between digits may part two numbers or group the thousands of one. This is the
// one place that decides which. See docs/reference.md.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "bench/results/suite/case.hpp"

namespace study {

// No block has thousands of threads but for 1,024, so 8,192 can only be two blocks.
enum class Counts : std::uint8_t { sizes, blocks };

// The items of a list that commas or spaces part, each without its spaces. Throws BadInput for
// commas that group thousands, and for spaces that could do either.
Names number_items(std::string_view option, std::string_view text, Counts counts);

// The list that number_items() reads back as these items.
std::string list_text(const Names& items);

// One number, without the spaces that group its thousands or stand beside its signs and units.
// Throws BadInput for several numbers, and for any other thousands separator.
std::string one_number(std::string_view option, std::string_view text);

}  // namespace study
