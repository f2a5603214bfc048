// The words for each enumeration, on the command line and in results files.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace study {

using Names = std::vector<std::string>;

// The position of `name` in `valid`, whatever its letter case. An unknown name is refused with the
// valid ones, and the nearest if it may be a slip for that. `what` says what kind of name it is.
std::size_t find_name(std::string_view what, std::string_view name,
                      const std::vector<std::string>& valid,
                      std::string_view title_of_valid = "Valid");

// An enumeration lists its words, in order, in an overload of names_of().
template <class Enum>
std::string name_of(Enum value) {
  return names_of(value).at(static_cast<std::size_t>(value));
}

template <class Enum>
Enum named(std::string_view what, std::string_view name) {
  return static_cast<Enum>(find_name(what, name, names_of(Enum{})));
}

}  // namespace study
