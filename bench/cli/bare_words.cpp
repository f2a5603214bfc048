#include "bench/cli/bare_words.hpp"

#include <algorithm>

#include "bench/base/text.hpp"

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

}  // namespace

std::string with_bare_words_quoted(const std::string& text) {
  // The lines of a multi-line string would be taken for entries.
  if (text.find("\"\"\"") != std::string::npos || text.find("'''") != std::string::npos)
    return text;
  int open_lists = 0;
  std::vector<std::string> lines = split(text, "\n");
  for (auto& line : lines) line = quoted_line(line, open_lists);
  return join(lines, "\n");
}

}  // namespace study
