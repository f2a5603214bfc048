#include "bench/cli/files/config_file.hpp"

#include "bench/base/lists.hpp"
#include "bench/cli/files/toml_file.hpp"

namespace study {
namespace {

std::string as_written(toml::source_position start, const Names& lines) {
  const std::string& line = lines.at(start.line - 1);
  std::size_t at = 0;
  // Columns count characters, not bytes.
  for (std::size_t column = 1; column < start.column && at < line.size();) {
    if ((line[++at] & 0xc0) != 0x80) ++column;
  }
  return trim(line.substr(at, line.find_first_of(",]}#", at) - at));
}

std::string text_of(const toml::node& node, const Names& lines) {
  if (const auto* text = node.as_string()) return text->get();
  if (const auto* whole = node.as_integer()) return std::to_string(whole->get());
  if (const auto* toggle = node.as_boolean()) return toggle->get() ? "true" : "false";
  if (!node.is_value())
    throw BadInput(R"(a list holds only numbers and text; write a shape as "32x8")");
  // The value of a float would hide that 1.000 may have meant a thousand.
  const std::string text = as_written(node.source().begin, lines);
  return node.is_floating_point() ? replaced(text.substr(text.starts_with('+') ? 1 : 0), "_", "")
                                  : text;
}

Names items_of(const toml::node& node, const Names& lines) {
  if (!node.is_array()) return {text_of(node, lines)};
  return mapped(*node.as_array(), [&](const toml::node& item) { return text_of(item, lines); });
}

// {order = [2, 4], cell = 16} is "order=2", "4", "cell=16".
Names parameter_items(const toml::table& parameters, const Names& lines) {
  Names items;
  for (const auto& [name, node] : parameters) {
    Names values = items_of(node, lines);
    if (values.empty()) values.emplace_back();
    values.front() = fmt::format("{}={}", name.str(), values.front());
    append(items, values);
  }
  return items;
}

}  // namespace

std::string read_config_text(const std::string& path) { return read_toml_text("config", path); }

void read_config_entries(
    const std::string& text, const std::string& name,
    const std::function<void(const std::string& key, const Names& items)>& take) {
  read_entries(
      text, name, {.section = "run", .takes_bare_words = true}, [&](const TomlEntry& entry) {
        const toml::node& value = *entry.value;
        if (value.is_table() && lower(entry.key) == "param")
          return take(entry.key, parameter_items(*value.as_table(), *entry.all_lines));
        if (value.is_table() || value.is_array_of_tables())
          throw BadInput("unknown section [{}]; options go at the top, or under [run]", entry.key);
        take(entry.key, items_of(value, *entry.all_lines));
      });
}

}  // namespace study
