#include "bench/cli/options/command_line.hpp"

#include <CLI/CLI.hpp>

#include <algorithm>

#include "bench/base/error.hpp"
#include "bench/base/paths.hpp"
#include "bench/base/text.hpp"
#include "kokkos/support/runtime.hpp"

namespace study {
namespace {

void add_flags(CLI::App& app, const Usage& usage, FlagValues& values) {
  for (const auto& [title, flags] : {std::pair{"What to run", &usage.what_to_run},
                                     {"How to measure", &usage.how_to_measure},
                                     {"Output", &usage.output},
                                     {"Long runs and clusters", &usage.long_runs}}) {
    app.option_defaults()->group(title);
    for (const Flag& flag : *flags) {
      const std::string names = "--" + flag.name + (flag.alias.empty() ? "" : ",--" + flag.alias);
      const bool is_list = flag.kind == FlagKind::list;
      const auto keep = [&values, &flag, is_list](const Names& texts) {
        values[flag.name] = is_list ? join(texts, ",") : texts.back();
      };
      if (flag.kind == FlagKind::toggle) {
        app.add_flag_callback(names, std::bind_front(keep, Names{"true"}), flag.help);
      } else {
        // A list may go on in the next words, as the shell splits "--impl native, kokkos", unless
        // those could be files.
        app.add_option_function<Names>(names, keep, flag.help)
            ->option_text(flag.placeholder)
            ->allow_extra_args(is_list && usage.operands.most == 0);
      }
    }
  }
}

void store_operands(const CLI::App& app, const Operands& operands, Text command) {
  Names options;
  for (const auto* option : app.get_options()) {
    for (Text name : option->get_lnames()) options.push_back("--" + name);
  }
  std::size_t count = 0;
  for (Text word : app.remaining()) {
    if (word.starts_with('-')) find_name("option", split(word, "=").front(), options);
    if (word.starts_with('-') || ++count > operands.most)
      throw BadInput("unexpected argument '{}'; see --help", word);
    operands.store(word);
  }
  if (count < operands.fewest)
    throw BadInput("{} needs {}; see study {} --help", command, operands.shown, command);
}

// Fills the command that the usage refers to, unless the words ask for the help or the version.
std::optional<HelpCommand> read_words(const Usage& usage, Text name, Names words) {
  CLI::App app(usage.purpose, trim(fmt::format("study {} {}", name, usage.operands.shown)));
  app.allow_extras()->option_defaults()->ignore_case();
  app.set_version_flag(
      "--version", fmt::format("study {} ({}), Kokkos {} ({})", build_info().version,
                               build_info().commit, kokkos_build().version, kokkos_build().space));
  FlagValues values;
  add_flags(app, usage, values);
  std::string config;
  if (usage.note_config) {
    app.add_option("--config", config, "the same options from a TOML file")
        ->option_text("FILE")
        ->group(app.get_help_ptr()->get_group());
  }
  usage.take_foreign_words(words);
  try {
    std::ranges::reverse(words);
    app.parse(words);
  } catch (const CLI::CallForHelp&) {
    // Not as CLI11's footer, which its later releases reflow into one paragraph.
    return HelpCommand{fmt::format("{}\n\n{}\n", trim(app.help()), usage.footer)};
  } catch (const CLI::CallForVersion& version) {
    return HelpCommand{fmt::format("{}\n", version.what())};
  } catch (const CLI::ParseError& error) {
    throw BadInput(error.what());
  }
  store_operands(app, usage.operands, name);
  if (usage.note_config && app.count("--config") > 0)
    add_config(with_home_expanded(config), usage, values);
  for (const Flag& flag : usage.flags()) {
    if (values.contains(flag.name)) flag.store(values.at(flag.name));
  }
  usage.finish(values);
  return std::nullopt;
}

template <class Wanted>
Command parse(Text name, Names words) {
  Wanted command;
  const auto help = read_words(usage_of(command), name, std::move(words));
  return help ? Command(*help) : Command(command);
}

Command parse_help(Text /*name*/, Names words) {
  words.emplace_back("--help");
  return parse_command_line(words);
}

}  // namespace

Command parse_command_line(Names words) {
  using NamedParser = std::pair<std::string, Command (*)(Text name, Names words)>;
  static const std::vector<NamedParser> commands{{"run", parse<RunCommand>},
                                                 {"list", parse<ListCommand>},
                                                 {"experiment", parse<ExperimentCommand>},
                                                 {"explain", parse<ExplainCommand>},
                                                 {"report", parse<ReportCommand>},
                                                 {"compare", parse<CompareCommand>},
                                                 {"merge", parse<MergeCommand>},
                                                 {"trace", parse<TraceCommand>},
                                                 {"new", parse<NewCommand>},
                                                 {"help", parse_help}};
  if (words.empty() || words.front().starts_with('-')) return parse<RunCommand>("[COMMAND]", words);
  const auto& [name, parser] =
      commands[find_name("command", words.front(), mapped(commands, &NamedParser::first))];
  return parser(name, {words.begin() + 1, words.end()});
}

}  // namespace study
