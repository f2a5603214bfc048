#include "bench/cli/files/toml_file.hpp"

#include <algorithm>
#include <map>

#include "bench/base/paths.hpp"

namespace study {
namespace {

constexpr std::string_view no_break_space = "\u00a0";  // as in text copied from a web page

// Of the string that `rest` starts with, quotes included.
std::size_t string_length(std::string_view rest) {
  std::size_t at = 1;
  while (at < rest.size() && rest[at] != rest[0]) at += rest[0] == '"' && rest[at] == '\\' ? 2 : 1;
  return std::min(at + 1, rest.size());
}

// `open_lists` goes on from line to line.
std::string quoted_line(std::string_view rest, int& open_lists) {
  std::string line;
  bool at_value = false;
  while (!rest.empty() && rest[0] != '#') {
    const char next = rest[0];
    const bool in_value = at_value || open_lists > 0;
    const std::string_view stops = open_lists > 0 ? ",]#" : "#";
    std::size_t length = 1;
    const bool starts_table = next == '{' && rest.find('=') != std::string_view::npos;
    if (starts_table) return fmt::format("{}{}", line, rest);
    if (rest.starts_with(no_break_space)) {
      rest.remove_prefix(no_break_space.size());
      continue;
    }
    if (next == '"' || next == '\'') {
      length = string_length(rest);
      at_value = false;
    } else if (!in_value) {
      at_value = next == '=';
    } else if (next == '[' || (next == ']' && open_lists > 0)) {
      open_lists += next == '[' ? 1 : -1;
      at_value = false;
    } else if (next != ' ' && next != '\t' && stops.find(next) == std::string_view::npos) {
      const std::string_view word = rest.substr(0, rest.find_first_of(stops));
      line += fmt::format("\"{}\"", replaced(replaced(trim(word), "\\", "\\\\"), "\"", "\\\""));
      rest.remove_prefix(word.size());
      continue;
    }
    line += rest.substr(0, length);
    rest.remove_prefix(length);
  }
  return line;
}

// Every line keeps its number. Comments go, and what cannot be followed stays as it is.
std::string with_bare_words_quoted(const std::string& text) {
  // The lines of a multi-line string would be taken for entries.
  if (text.find("\"\"\"") != std::string::npos || text.find("'''") != std::string::npos)
    return text;
  int open_lists = 0;
  std::vector<std::string> lines = split(text, "\n");
  for (auto& line : lines) line = quoted_line(line, open_lists);
  return join(lines, "\n");
}

// Leaves in `text` what it parsed.
toml::table parse_table(std::string& text, const TomlForm& form) {
  try {
    return toml::parse(text);
  } catch (const toml::parse_error&) {
    if (!form.takes_bare_words) throw;
    text = with_bare_words_quoted(text);
    return toml::parse(text);
  }
}

std::multimap<long, TomlEntry> entries_by_line(const toml::table& file, const TomlForm& form,
                                               const Names& lines) {
  std::multimap<long, TomlEntry> entries;
  const auto add = [&](const toml::key& key, const toml::node& value) {
    const long line = key.source().begin.line;
    entries.insert({line, {std::string(key.str()), &value, line, &lines}});
  };
  for (const auto& [key, value] : file) {
    if (value.is_table() && !form.section.empty() && lower(key.str()) == form.section) {
      for (const auto& [inner_key, inner_value] : *value.as_table()) add(inner_key, inner_value);
    } else {
      add(key, value);
    }
  }
  return entries;
}

}  // namespace

std::string read_toml_text(const std::string& option, const std::string& path) {
  constexpr std::size_t limit = 1 << 20;
  std::string text = with_place(fmt::format("--{}: cannot read '{}'", option, path),
                                [&] { return read_file(path, limit + 1); });
  if (text.size() > limit)
    throw BadInput("{} is over 1 MiB, too large for a {} file", path, option);
  return text;
}

void read_entries(const std::string& text, const std::string& name, const TomlForm& form,
                  const std::function<void(const TomlEntry&)>& take) {
  if (text.find('\0') != std::string::npos)
    throw BadInput("{} is UTF-16 or not text; save it as UTF-8", name);
  // Without a byte order mark, and with the line ends of Unix.
  std::string plain = replaced(replaced(text, "\r\n", "\n"), "\r", "\n");
  if (plain.starts_with("\xEF\xBB\xBF")) plain.erase(0, 3);
  long line = 1;
  try {
    const toml::table file = parse_table(plain, form);
    const Names lines = split(plain, "\n");
    for (const auto& [number, entry] : entries_by_line(file, form, lines)) {
      line = number;
      take(entry);
    }
  } catch (const toml::parse_error& error) {
    const bool is_encoding = error.description().find("utf-8") != std::string_view::npos;
    throw BadInput("{}, line {}: not valid TOML: {}{}{}", name, error.source().begin.line,
                   error.description(), is_encoding ? "; save the file as UTF-8" : "",
                   form.syntax_hint);
  } catch (const BadInput& error) {
    throw BadInput("{}, line {}: {}", name, line, error.what());
  }
}

}  // namespace study
