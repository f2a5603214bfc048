// The file that --config names. See docs/reference.md.
#include "bench/base/lists.hpp"
#include "bench/cli/files/toml_file.hpp"
#include "bench/cli/options/command_line.hpp"
#include "bench/cli/options/separators.hpp"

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

// As the command line would give them. {order = [2, 4], cell = 16} is "order=2", "4", "cell=16".
Names items_of(const TomlEntry& entry) {
  const toml::node& value = *entry.value;
  const Names& lines = *entry.all_lines;
  if (value.is_array_of_tables() || (value.is_table() && lower(entry.key) != "param"))
    throw BadInput("unknown section [{}]; options go at the top, or under [run]", entry.key);
  if (!value.is_table()) return items_of(value, lines);
  Names items;
  for (const auto& [name, node] : *value.as_table()) {
    Names values = items_of(node, lines);
    if (values.empty()) values.emplace_back();
    values.front() = fmt::format("{}={}", name.str(), values.front());
    append(items, values);
  }
  return items;
}

const Flag& flag_of_key(const Flags& flags, Text key) {
  const std::string spelled = lower(replaced(key, "_", "-"));
  for (const Flag& flag : flags) {
    if (spelled == flag.name || (spelled == flag.alias && !spelled.empty())) return flag;
  }
  return flags[find_name("key", key, mapped(flags, &Flag::name))];
}

}  // namespace

FlagValues parse_config(Text text, Text name) {
  // Each value is tried here, where its line is known.
  RunCommand trial;
  const Flags flags = usage_of(trial).flags();
  FlagValues values;
  const TomlForm form{.section = "run", .takes_bare_words = true};
  read_entries(text, name, form, [&](const TomlEntry& entry) {
    const Names items = items_of(entry);
    const Flag& flag = flag_of_key(flags, entry.key);
    if (items.size() > 1 && flag.kind != FlagKind::list)
      throw BadInput("'{}' takes one value, not a list", entry.key);
    const std::string value = items.size() == 1 ? items.front() : list_text(items);
    if (value.find('\0') != std::string::npos) throw BadInput("a value cannot hold \\u0000");
    flag.store(value);
    if (!values.emplace(flag.name, value).second) throw BadInput("'{}' is set twice", entry.key);
  });
  return values;
}

void add_config(Text path, const Usage& usage, FlagValues& values) {
  const Names names = mapped(usage.flags(), &Flag::name);
  for (const auto& entry : parse_config(read_toml_text("config", path), path)) {
    if (!contains(names, entry.first))
      throw BadInput("{}: '{}' does not apply to this command", path, entry.first);
    values.insert(entry);
  }
  usage.note_config(path);
}

}  // namespace study
