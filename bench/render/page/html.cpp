#include "bench/render/page/html.hpp"

#include <cctype>

#include "bench/base/text.hpp"
#include "bench/render/charts/svg.hpp"

namespace study {
namespace {

constexpr std::size_t most_lines = 40;
constexpr std::size_t longest_text = 2000;

// What a terminal gets in ASCII.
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
  page_.html += "<" + tag + ">";
  content();
  page_.html += "</" + tag.substr(0, tag.find(' ')) + ">";
  if (!tag.starts_with("td") && !tag.starts_with("th")) page_.html += '\n';
}

void Html::element(const std::string& tag, const std::string& text) {
  nest(tag, [&] { page_.html += as_markup(typeset(shortened(text, longest_text))); });
}

void Html::link(const std::string& target, const std::string& text) {
  element("a href='#" + as_markup(target) + "'", shortened(text, 40));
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
        const char kind = table.alignment[i];
        element(tag + (kind == 'r'                  ? " class='n'"
                       : kind == 'c' && tag == "td" ? " class='c'"
                                                    : ""),
                cells[i]);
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

void Html::add(const Document& document) {
  for (const auto& part : document) {
    if (is_empty(part)) continue;
    if (const auto* heading = std::get_if<Heading>(&part)) element("h3", heading->text);
    if (const auto* code = std::get_if<Code>(&part)) element("pre class='policy'", code->line);
    if (const auto* table = std::get_if<Table>(&part)) add_table(without_empty_columns(*table));
    const auto* paragraph = std::get_if<Lines>(&part);
    if (paragraph == nullptr) continue;
    const Names& lines = paragraph->lines;
    for (std::size_t i = 0; i < std::min(lines.size(), most_lines); ++i) element("p", lines[i]);
    if (lines.size() > most_lines)
      element("p", fmt::format("And {} more.", lines.size() - most_lines));
  }
}

void Html::figures(const Figures& figures, const std::string& style, bool saved) {
  nest("div class='" + style + "'", [&] {
    for (const Figure& figure : figures) {
      if (figure.svg.empty()) continue;
      nest("figure", [&] { page_.html += figure.svg; });
      if (saved) page_.charts.emplace_back(unique_name(figure.name) + ".svg", figure.svg);
    }
  });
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
  // No other name has two dashes in a row.
  const int uses = ++names_[name];
  return uses == 1 && !name.empty() ? name
                                    : fmt::format("{}--{}", name.empty() ? "chart" : name, uses);
}

Page Html::finish(const std::string& title) && {
  page_.html = fmt::format(
      "<!DOCTYPE html>\n<html lang='en'><head><meta charset='utf-8'>\n<meta "
      "http-equiv='Content-Security-Policy' content=\"default-src 'none'; style-src "
      "'unsafe-inline'\">\n<meta name='viewport' content='width=device-width, "
      "initial-scale=1'>\n<title>{}</title>\n<style>\n{}</style></head>\n<body>\n{}</body></"
      "html>\n",
      as_markup(title), page_styles().front().text, page_.html);
  return std::move(page_);
}

}  // namespace study
