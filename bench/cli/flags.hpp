// The options of a run. A flag is one entry in run_flags(), which the command line, its help,
// config files, experiments and the stored command all follow.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <string>
#include <vector>

#include "bench/plan/options.hpp"

namespace study {

// By flag name, without the dashes. A list keeps its commas; a switch is "true" or "false".
using FlagValues = std::map<std::string, std::string>;

struct RunOptions {
  Selection selection;
  Settings settings;
};

enum class FlagKind : std::uint8_t { list, value, toggle };
enum class FlagGroup : std::uint8_t { selection, method, output, job };

struct Given;

struct Flag {
  std::string name;
  FlagKind kind;
  FlagGroup group;
  std::string placeholder;
  std::string help;
  std::function<void(const Given& given, RunOptions& options)> store{};
  // How `context.command` spells an accepted value, where the usual way would misread.
  std::function<std::string(const Given& given)> respell{};
  std::string alias{};
  bool names_input = false;  // a file that is read, and so no output may be

  // Throws BadInput for a value that the flag does not take.
  void apply(const std::string& text, RunOptions& options) const;
};

const std::vector<Flag>& run_flags();

// The flag that a name or its alias stands for. Throws BadInput for any other name.
const Flag& find_flag(std::string_view what, std::string_view name);

RunOptions to_options(const FlagValues& values);

// The flags that decide what is measured, as they would be typed. Holds no path.
std::string rerun_flags(const FlagValues& values);

std::vector<Doubt> parse_waivers(const std::string& text);

std::vector<const RegisteredWorkload*> workloads_by_name();

}  // namespace study
