// What each command takes. The command line, the help and config files all follow it.
#pragma once

#include <map>
#include <string>

#include "bench/cli/options/flag.hpp"

namespace study {

// By flag name, without the dashes. A list keeps its commas; a switch is "true" or "false".
using FlagValues = std::map<std::string, std::string>;

struct Operands {
  std::string shown{};  // in the help
  std::size_t fewest = 0;
  std::size_t most = 0;
  Store store{};
};

// Like its flags, it refers to the command that it fills.
struct Usage {
  std::string purpose;
  Operands operands{};
  Flags what_to_run{};
  Flags how_to_measure{};
  Flags output{};
  Flags long_runs{};
  std::string footer{};
  // Given the path of --config, which only a command that has this takes.
  Store note_config{};
  // Removes the words that are meant for another program, before the rest are parsed.
  std::function<void(Names& words)> take_foreign_words = [](Names&) {};
  // Once every flag is stored: refuses those that do not go together, and fills in what follows.
  std::function<void(const FlagValues& given)> finish = [](const FlagValues&) {};

  Flags flags() const { return chained<Flag>({what_to_run, how_to_measure, output, long_runs}); }
};

Usage usage_of(RunCommand& to);
Usage usage_of(ExperimentCommand& to);
Usage usage_of(ListCommand& to);
Usage usage_of(TraceCommand& to);
Usage usage_of(ExplainCommand& to);
Usage usage_of(ReportCommand& to);
Usage usage_of(CompareCommand& to);
Usage usage_of(MergeCommand& to);
Usage usage_of(NewCommand& to);

}  // namespace study
