#include "bench/render/page/html.hpp"

#include <cctype>

#include "bench/base/text.hpp"
#include "bench/render/charts/svg.hpp"

namespace study {
namespace {

constexpr std::size_t most_lines = 40;
constexpr std::size_t longest_text = 2000;

constexpr auto page_frame = R"(<!DOCTYPE html>
<html lang='en'><head><meta charset='utf-8'>
<meta http-equiv='Content-Security-Policy' content="default-src 'none'; style-src 'unsafe-inline'">
<meta name='viewport' content='width=device-width, initial-scale=1'>
<title>{}</title>
<style>
{}</style></head>
<body>
{}</body></html>
)";

// Gives the page real arrows and micro signs, where a terminal gets "->" and "us".
std::string typeset(const std::string& text) {
  std::string set = replaced(text, " -> ", " → ");
  for (auto at = set.find(" us", 1); at != std::string::npos; at = set.find(" us", at + 1)) {
    const auto byte = [&](std::size_t i) { return static_cast<unsigned char>(set[i]); };
    if (std::isdigit(byte(at - 1)) != 0 && std::isalpha(byte(at + 3)) == 0)
      set.replace(at, 2, "\u00a0µ");
  }
  return set;
}

}  // namespace

void Html::nest(const std::string& tag, const std::function<void()>& content) {
  page_.html += fmt::format("<{}>", tag);
  content();
  // Rows and cells need no end tag, and a page has tens of thousands of them.
  const std::string name = tag.substr(0, tag.find(' '));
  if (name != "tr" && name != "td" && name != "th") page_.html += fmt::format("</{}>\n", name);
}

void Html::element(const std::string& tag, const std::string& text) {
  nest(tag, [&] { page_.html += as_markup(typeset(shortened(text, longest_text))); });
}

void Html::listing(const std::string& source) {
  nest("pre class='source' tabindex='0'", [&] {
    for (const auto& line : split(source, "\n"))
      page_.html += as_markup(replaced(line, "\t", "    ")) + "\n";
  });
}

void Html::add_table(const Table& table) {
  const auto add_row = [&](const Names& cells, const std::string& tag) {
    nest("tr", [&] {
      for (std::size_t i = 0; i < cells.size(); ++i) {
        const bool is_code = table.alignment[i] == 'c' && tag == "td";
        const char* style = table.alignment[i] == 'r' ? " class=n" : is_code ? " class=c" : "";
        element(cells[i].empty() ? tag : tag + style, cells[i]);
      }
    });
  };
  nest("div class='scroll'", [&] {
    nest("table", [&] {
      if (!join(table.header, "").empty()) nest("thead", [&] { add_row(table.header, "th"); });
      for (const Names& row : table.rows) add_row(row, "td");
    });
  });
}

void Html::add_lines(const Names& lines) {
  for (const auto& line : with_rest_counted(lines, most_lines, "And {} more."))
    element(line.starts_with("  ") ? "p class='under'" : "p", line);
}

void Html::add_change(const CodeChange& change) {
  nest("div class='change'", [&] {
    for (const auto& line : change.before) element("del", line);
    for (const auto& line : change.after) element("ins", line);
  });
}

void Html::fold(const std::string& summary, const std::function<void()>& content) {
  nest("details", [&] {
    element("summary", summary);
    content();
  });
}

void Html::add(const Document& document, const std::string& style) {
  if (!style.empty()) return nest(fmt::format("div class='{}'", style), [&] { add(document); });
  for (const auto& part : document) {
    if (is_empty(part)) continue;
    if (const auto* heading = std::get_if<Heading>(&part)) element("h3", heading->text);
    if (const auto* code = std::get_if<Code>(&part)) element("pre class='policy'", code->line);
    if (const auto* change = std::get_if<CodeChange>(&part)) add_change(*change);
    if (const auto* table = std::get_if<Table>(&part)) add_table(without_empty_columns(*table));
    if (const auto* lines = std::get_if<Lines>(&part)) add_lines(lines->lines);
  }
}

void Html::figures(const Figures& figures, const std::string& style, bool saved) {
  nest(fmt::format("div class='{}'", style), [&] {
    for (const Figure& figure : figures) {
      if (figure.svg.empty()) continue;
      nest("figure", [&] { page_.html += figure.svg; });
      if (saved) save(figure);
    }
  });
}

void Html::save(const Figure& figure) {
  page_.charts.emplace_back(unique_name(figure.name) + ".svg", figure.svg);
}

std::string Html::unique_name(const std::string& words) {
  std::string name;
  for (const unsigned char c : lower(words.substr(0, 120))) {
    if (c < 0x80 && std::isalnum(c) != 0) {
      name += static_cast<char>(c);
    } else if (!name.empty() && name.back() != '-') {
      name += '-';
    }
  }
  if (name.ends_with('-')) name.pop_back();
  const int uses = ++names_[name];
  if (uses == 1 && !name.empty()) return name;
  // Words never give two dashes in a row, so this cannot clash with a later name.
  return fmt::format("{}--{}", name.empty() ? "chart" : name, uses);
}

Page Html::finish(const std::string& title) && {
  page_.html = fmt::format(page_frame, as_markup(title), page_styles().front().text, page_.html);
  return std::move(page_);
}

}  // namespace study
