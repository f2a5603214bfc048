#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "bench/cli/flags.hpp"

namespace study {

enum class Action : std::uint8_t {
  run,
  list,
  experiment,
  explain,
  report,
  compare,
  merge,
  trace,
  create,
  print
};

inline Names names_of(Action /*tag*/) {
  return {"run",     "list",  "experiment", "explain", "report",
          "compare", "merge", "trace",      "new",     "help"};
}

struct Command {
  Action action = Action::run;
  Names operands{};      // files or a name; for `trace` the program, and for `print` the text
  FlagValues values{};   // the config file's, overridden by the command line's
  Names kokkos_flags{};  // passed on as they are
  Names inputs{};        // every file that the command reads, which no output may be

  std::optional<std::string> value(const std::string& flag) const;  // refuses an empty one
  Format format() const;
};

// `words` leaves out the program's name. A leading ~ in any path is expanded. Throws BadInput.
Command parse_command_line(Names words);

}  // namespace study
