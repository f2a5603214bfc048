// Headings, paragraphs and tables, which a terminal, Markdown and the page each set in their own
// way.
#pragma once

#include <string>
#include <variant>
#include <vector>

#include "bench/base/names.hpp"

namespace study {

struct Heading {
  std::string text;
};

// A line that starts with two spaces belongs to the one above it.
struct Lines {
  Names lines;
};

struct Code {
  std::string line;
};

struct CodeChange {
  Names before;
  Names after;
};

struct Table {
  Names header;
  std::string alignment;  // a letter for each column: 'l' text, 'r' numbers, 'c' code, 'j' JSON
  std::vector<Names> rows{};
};

using Document = std::vector<std::variant<Heading, Lines, Code, CodeChange, Table>>;

}  // namespace study
