#include "bench/render/document.hpp"

#include <algorithm>

#include "bench/base/lists.hpp"
#include "bench/base/text.hpp"

namespace study {
namespace {

constexpr std::size_t line_width = 100;

std::string plain(const Heading& heading) { return printable(heading.text) + "\n"; }

std::string plain(const Lines& part) {
  std::string text;
  for (const auto& line : part.lines) {
    std::string rest = printable(line);
    const std::string indent(line.starts_with("  ") ? 4 : 2, ' ');
    // A note is one line, so that grep finds it whole.
    while (rest.size() > line_width && !line.starts_with('[')) {
      const auto cut = rest.rfind(' ', line_width);
      if (cut == std::string::npos || cut < indent.size()) break;
      text += rest.substr(0, cut) + "\n";
      rest.replace(0, cut + 1, indent);
    }
    text += rest + "\n";
  }
  return text;
}

std::string plain(const Code& code) { return fmt::format("    {}\n", printable(code.line)); }

std::string diff_lines(const CodeChange& change, const char* indent) {
  std::string text;
  for (const auto& line : change.before) text += fmt::format("{}- {}\n", indent, printable(line));
  for (const auto& line : change.after) text += fmt::format("{}+ {}\n", indent, printable(line));
  return text;
}

std::string plain(const CodeChange& change) { return diff_lines(change, "    "); }

std::string plain(const Table& source) {
  Table table = without_empty_columns(source);
  table.rows.insert(table.rows.begin(), table.header);
  std::vector<std::size_t> widths(table.header.size());
  for (const auto& row : table.rows) {
    for (std::size_t i = 0; i < row.size(); ++i) widths[i] = std::max(widths[i], row[i].size());
  }
  std::string text;
  for (Names row : table.rows) {
    for (std::size_t i = 0; i < row.size(); ++i)
      row[i].insert(table.alignment[i] == 'r' ? 0 : row[i].size(), widths[i] - row[i].size(), ' ');
    const std::string line = printable(join(row, "  "));
    text += line.substr(0, line.find_last_not_of(' ') + 1) + "\n";
  }
  return text;
}

std::string escaped(const std::string& source) {
  std::string text;
  for (const char c : printable(source)) {
    if (std::string_view("\\`*_[]<>|&~#!$@").find(c) != std::string_view::npos) text += '\\';
    text += c;
  }
  // Nor may a bare address become a link.
  return replaced(replaced(text, "://", "\\://"), "www.", "www\\.");
}

// Backslashes do not work in a code span, so what could end one, or its cell, is replaced.
std::string code_span(const std::string& code) {
  const std::string safe = replaced(replaced(printable(code), "`", "'"), "|", "/");
  return code.empty() ? "" : fmt::format("`{}`", safe);
}

std::string markdown(const Code& code) { return code_span(code.line) + "\n"; }

std::string markdown(const CodeChange& change) {
  return fmt::format("```diff\n{}```\n", replaced(diff_lines(change, ""), "`", "'"));
}

std::string markdown(const Heading& heading) {
  return fmt::format("### {}\n", escaped(heading.text));
}

std::string markdown(const Lines& part) {
  std::string text;
  for (const auto& line : part.lines)
    text += fmt::format("{}- {}\n", line.starts_with("  ") ? "  " : "",
                        escaped(line.substr(line.starts_with("  ") ? 2 : 0)));
  return text;
}

std::string markdown(const Table& source) {
  const Table table = without_empty_columns(source);
  std::string text = fmt::format("| {} |\n|", join(mapped(table.header, escaped), " | "));
  for (const char side : table.alignment) text += side == 'r' ? "--:|" : "---|";
  for (const Names& row : table.rows) {
    text += "\n|";
    for (std::size_t i = 0; i < row.size(); ++i)
      text += fmt::format(" {} |", table.alignment[i] == 'c' ? code_span(row[i]) : escaped(row[i]));
  }
  return text + "\n";
}

}  // namespace

Table without_empty_columns(const Table& table) {
  Table kept{{}, {}, std::vector<Names>(table.rows.size())};
  for (std::size_t column = 0; column < table.header.size(); ++column) {
    const auto cell = [column](const Names& row) { return column < row.size() ? row[column] : ""; };
    if (std::ranges::all_of(table.rows, &std::string::empty, cell)) continue;
    kept.header.push_back(table.header[column]);
    kept.alignment += table.alignment.at(column);
    for (std::size_t i = 0; i < table.rows.size(); ++i) kept.rows[i].push_back(cell(table.rows[i]));
  }
  return kept;
}

bool is_empty(const Document::value_type& part) {
  if (const auto* table = std::get_if<Table>(&part)) return table->rows.empty();
  if (const auto* change = std::get_if<CodeChange>(&part)) return change->after.empty();
  return std::holds_alternative<Lines>(part) && std::get<Lines>(part).lines.empty();
}

std::string as_plain_text(const Document& document) {
  std::string text;
  bool after_heading = true;
  for (const auto& part : document) {
    if (is_empty(part)) continue;
    const bool is_code =
        std::holds_alternative<Code>(part) || std::holds_alternative<CodeChange>(part);
    if (!after_heading && !is_code) text += "\n";
    text += std::visit([](const auto& each) { return plain(each); }, part);
    after_heading = std::holds_alternative<Heading>(part);
  }
  return text;
}

std::string as_markdown(const Document& document) {
  Names parts;
  for (const auto& part : document) {
    if (!is_empty(part))
      parts.push_back(std::visit([](const auto& each) { return markdown(each); }, part));
  }
  return join(parts, "\n");
}

}  // namespace study
