// Typed settings, from flags as a user gives them.
#pragma once

#include <utility>

#include "bench/cli/options/command_line.hpp"

namespace study {

// Of `study WORDS`, where each space parts two words.
template <class Wanted>
Wanted parsed(const std::string& words) {
  return std::get<Wanted>(parse_command_line(split(words, " ")));
}

struct RunOptions {
  Selection selection;
  Settings settings;
};

inline RunOptions to_options(const FlagValues& values) {
  Names words;
  for (const auto& [name, text] : values) words.push_back(fmt::format("--{}={}", name, text));
  auto command = std::get<RunCommand>(parse_command_line(words));
  return {std::move(command.selection), std::move(command.settings)};
}

}  // namespace study
