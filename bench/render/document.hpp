// Headings, paragraphs and tables, which a terminal and Markdown each set in their own way.
#pragma once

#include <string>
#include <variant>
#include <vector>

#include "bench/results/case.hpp"

namespace study {

struct Heading {
  std::string text;
};

struct Lines {
  Names lines;
};

struct Code {
  std::string line;
};

struct Table {
  Names header;
  std::string alignment;  // for each column: 'l' for text, 'r' for numbers, 'c' for code; in
                          // records, 'j' for JSON
  std::vector<Names> rows{};
};

using Document = std::vector<std::variant<Heading, Lines, Code, Table>>;

// A column with nothing under its header is left out.
Table without_empty_columns(const Table& table);
bool is_empty(const Document::value_type& part);

std::string as_plain_text(const Document& document);
std::string as_markdown(const Document& document);

}  // namespace study
