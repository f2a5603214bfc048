#include "bench/cli/command_line.hpp"

#include <CLI/CLI.hpp>

#include <algorithm>
#include <filesystem>

#include "bench/base/error.hpp"
#include "bench/base/lists.hpp"
#include "bench/base/paths.hpp"
#include "bench/base/text.hpp"
#include "bench/cli/config_file.hpp"
#include "bench/cli/usage.hpp"
#include "kokkos/support/runtime.hpp"

namespace study {
namespace {

void add_flag(CLI::App& app, const Flag& flag, bool lists_go_on, FlagValues& values) {
  const std::string names =
      fmt::format("--{}{}{}", flag.name, flag.alias.empty() ? "" : ",--", flag.alias);
  const auto store = [&values, &flag](const Names& texts) {
    values[flag.name] = flag.kind == FlagKind::list ? join(texts, ",") : texts.back();
  };
  CLI::Option* option = nullptr;
  if (flag.kind == FlagKind::toggle) {
    option = app.add_flag_callback(
        names, [store] { store({"true"}); }, flag.help);
  } else {
    // A list may go on in the next words, as the shell splits "--impl native, kokkos", unless those
    // could be files.
    option = app.add_option_function<Names>(names, store, flag.help)->option_text(flag.placeholder);
    option->allow_extra_args(lists_go_on && flag.kind == FlagKind::list);
  }
  option->group(Names{"What to run", "How to measure", "Output", "Long runs and clusters"}.at(
      static_cast<std::size_t>(flag.group)));
}

[[noreturn]] void refuse_extra(const CLI::App& app, const std::string& word) {
  Names valid;
  for (const auto* option : app.get_options()) {
    for (const auto& name : option->get_lnames()) valid.push_back("--" + name);
  }
  if (word.starts_with('-')) find_name("option", split(word, "=").front(), valid);
  throw BadInput("unexpected argument '{}'; see --help", word);
}

// Takes out Kokkos's own flags. Its choice of GPU is made ours, or the two sides would part.
void take_kokkos_flags(Names& words, Command& command) {
  Names rest;
  for (std::size_t i = 0; i < words.size(); ++i) {
    if (!words[i].starts_with("--kokkos-")) {
      rest.push_back(words[i]);
      continue;
    }
    std::string flag = words[i];
    const Names need_values{"--kokkos-tools-libs", "--kokkos-tools-args", "--kokkos-num-threads",
                            "--kokkos-device-id"};
    if (contains(need_values, flag) && i + 1 < words.size()) flag += "=" + words[++i];
    if (flag.starts_with("--kokkos-map-device-id-by"))
      throw BadInput("{} is not needed: each rank binds to its own GPU, or to --device", flag);
    if (flag.starts_with("--kokkos-device-id=")) {
      rest.insert(rest.end(), {"--device", split(flag, "=").back()});
    } else {
      command.kokkos_flags.push_back(flag);
    }
  }
  words = rest;
}

// --resume FILE is short for --resume --out FILE.
void spell_out_resume(Names& words) {
  const auto found = std::find(words.begin(), words.end(), "--resume");
  if (words.end() - found > 1 && found[1].ends_with(".json")) words.insert(found + 1, "--out");
}

void take_operands(const CLI::App& app, const Usage& usage, Command& command) {
  for (const auto& word : app.remaining()) {
    if (word.starts_with('-') || command.operands.size() == usage.most_operands)
      refuse_extra(app, word);
    command.operands.push_back(word);
  }
  if (command.operands.size() < usage.fewest_operands) {
    const std::string name = name_of(command.action);
    throw BadInput("{} needs {}; see study {} --help", name, usage.operands, name);
  }
}

// All that follows "--" is the traced program's, even --help.
Names take_program(Names& words) {
  const auto dashes = std::find(words.begin(), words.end(), "--");
  if (dashes == words.end()) return {};
  const Names program(dashes + 1, words.end());
  words.erase(dashes, words.end());
  return program;
}

void set_program(const CLI::App& app, const Names& program, Command& command) {
  for (const auto& word : app.remaining()) {
    if (word.starts_with('-')) refuse_extra(app, word);
    throw BadInput(
        "unexpected argument '{}'; put -- before a program, and a command of --native or --kokkos "
        "in quotes",
        word);
  }
  command.operands = program;
  // Any word of a command may name a file that the program needs.
  command.inputs = program;
  for (const char* flag : {"native", "kokkos"})
    append(command.inputs, split(command.value(flag).value_or(""), " "));
  std::erase_if(command.inputs, [](const std::string& word) {
    std::error_code ignored;
    return !std::filesystem::is_regular_file(word, ignored);
  });
}

void add_config(const std::string& path, const Usage& usage, Command& command) {
  for (const auto& entry : read_config(path)) {
    const auto is_named = [&](const Flag& flag) { return flag.name == entry.first; };
    if (std::none_of(usage.flags.begin(), usage.flags.end(), is_named))
      throw BadInput("{}: '{}' does not apply to this command", path, entry.first);
    command.values.insert(entry);
  }
  command.inputs.push_back(path);
}

// Expands each leading ~, and notes the files that will be read.
void resolve_paths(const Usage& usage, Command& command) {
  const auto take_input = [&](std::string& path) {
    command.inputs.push_back(path = with_home_expanded(path));
  };
  for (const Flag& flag : usage.flags) {
    const auto found = command.values.find(flag.name);
    if (found == command.values.end()) continue;
    std::string& value = found->second;
    if (flag.placeholder == "DIR" && value == "-")
      throw BadInput("--{} needs a folder, and - stands for standard output", flag.name);
    if (flag.names_input) {
      take_input(value);
    } else if (flag.placeholder == "FILE" || flag.placeholder == "DIR") {
      value = with_home_expanded(value);
    }
  }
  if (contains(std::vector{Action::explain, Action::report, Action::compare, Action::merge},
               command.action))
    std::for_each(command.operands.begin(), command.operands.end(), take_input);
  for (std::string& flag : command.kokkos_flags) {
    const auto equals = flag.find('=');
    if (!flag.starts_with("--kokkos-tools-lib") || equals == std::string::npos) continue;
    Names libraries = split(flag.substr(equals + 1), ";");
    std::for_each(libraries.begin(), libraries.end(), take_input);
    flag = flag.substr(0, equals + 1) + join(libraries, ";");
  }
}

}  // namespace

std::optional<std::string> Command::value(const std::string& flag) const {
  const auto found = values.find(flag);
  if (found == values.end()) return std::nullopt;
  if (trim(found->second).empty()) throw BadInput("--{} needs a value", flag);
  return found->second;
}

Format Command::format() const {
  return named<Format>("format", value("format").value_or("table"));
}

Command parse_command_line(Names words) {
  Command command;
  const bool names_command = !words.empty() && !words.front().starts_with('-');
  if (names_command) {
    command.action = named<Action>("command", words.front());
    words.erase(words.begin());
  }
  if (command.action == Action::print) {
    words.emplace_back("--help");
    return parse_command_line(words);
  }
  if (command.action == Action::run || command.action == Action::experiment) {
    take_kokkos_flags(words, command);
    spell_out_resume(words);
  }
  const Names program = command.action == Action::trace ? take_program(words) : Names{};

  const Usage usage = usage_of(command.action);
  CLI::App app(
      usage.purpose,
      trim(fmt::format("study {} {}", names_command ? name_of(command.action) : "[COMMAND]",
                       usage.operands)));
  app.allow_extras()->option_defaults()->ignore_case();
  app.set_version_flag(
      "--version", fmt::format("study {} ({}), Kokkos {} ({})", build_info().version,
                               build_info().commit, kokkos_build().version, kokkos_build().space));
  for (const auto& flag : usage.flags)
    add_flag(app, flag, usage.most_operands == 0, command.values);
  std::optional<std::string> config;
  if (usage.reads_config) {
    app.add_option_function<std::string>(
           "--config", [&](const std::string& path) { config = path; },
           "the same options from a TOML file")
        ->option_text("FILE");
  }
  try {
    std::reverse(words.begin(), words.end());
    app.parse(words);
  } catch (const CLI::CallForHelp&) {
    // Not as CLI11's footer, which its later releases reflow into one paragraph.
    return {Action::print, {fmt::format("{}\n\n{}\n", trim(app.help()), usage.footer)}};
  } catch (const CLI::CallForVersion& version) {
    return {Action::print, {fmt::format("{}\n", version.what())}};
  } catch (const CLI::ParseError& error) {
    throw BadInput(error.what());
  }
  if (command.action == Action::trace) {
    set_program(app, program, command);
  } else {
    take_operands(app, usage, command);
  }
  if (config) add_config(with_home_expanded(*config), usage, command);
  resolve_paths(usage, command);
  return command;
}

}  // namespace study
