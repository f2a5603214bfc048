#pragma once

#include "bench/cli/options/usage.hpp"

namespace study {

// `words` leaves out the program's name. Throws BadInput.
Command parse_command_line(Names words);

// The flags in a config file's text. An error gives `name` and the line.
FlagValues parse_config(const std::string& text, const std::string& name);

// Adds those of the file at `path` to the command line's, which win.
void add_config(const std::string& path, const Usage& usage, FlagValues& values);

}  // namespace study
