// Sets a document for a terminal or in Markdown.
#pragma once

#include <fmt/core.h>

#include "bench/base/document.hpp"

namespace study {

// A paragraph of one line.
template <class... Args>
Lines paragraph(fmt::format_string<Args...> text, Args&&... args) {
  return {{fmt::format(text, std::forward<Args>(args)...)}};
}

// A column with nothing under its header is left out.
Table without_empty_columns(const Table& table);
bool is_empty(const Document::value_type& part);

std::string as_plain_text(const Document& document);
std::string as_markdown(const Document& document);

}  // namespace study
