#include "bench/cli/config_file.hpp"

#include "bench/cli/bare_words.hpp"
#include "bench/cli/separators.hpp"
#include "bench/cli/toml_file.hpp"

namespace study {
namespace {

class ConfigReader {
 public:
  // Where the last error was.
  long line() const { return line_; }

  FlagValues read(const std::string& text) {
    try {
      add_table(parse(text), true);
    } catch (const toml::parse_error& error) {
      line_ = error.source().begin.line;
      throw BadInput(toml_fault(error));
    }
    return values_;
  }

 private:
  toml::table parse(const std::string& text) {
    try {
      lines_ = split(text, "\n");
      return toml::parse(text);
    } catch (const toml::parse_error&) {
      const std::string quoted = with_bare_words_quoted(text);
      lines_ = split(quoted, "\n");
      return toml::parse(quoted);
    }
  }

  void add_table(const toml::table& table, bool is_top) {
    // In the file's order, so that its first fault is the one named.
    std::multimap<long, std::string> keys;
    for (const auto& [key, node] : table) keys.emplace(key.source().begin.line, key.str());
    for (const auto& [line, name] : keys) {
      line_ = line;
      const toml::node& node = table.at(name);
      if (!node.is_table() && !node.is_array_of_tables()) {
        add_entry(name, items_of(node));
      } else if (lower(name) == "param" && node.is_table()) {
        Names lists;
        for (const auto& [parameter, values] : *node.as_table())
          lists.push_back(fmt::format("{}={}", parameter.str(), list_text(items_of(values))));
        add_entry(name, lists);
      } else if (is_top && lower(name) == "run" && node.is_table()) {
        add_table(*node.as_table(), false);
      } else {
        throw BadInput("unknown section [{}]; options go at the top, or under [run]", name);
      }
    }
  }

  Names items_of(const toml::node& node) const {
    if (!node.is_array()) return {text_of(node)};
    Names items;
    for (const toml::node& item : *node.as_array()) items.push_back(text_of(item));
    return items;
  }

  void add_entry(const std::string& key, const Names& items) {
    const Flag& flag = find_flag("key", key);
    if (items.size() > 1 && flag.kind != FlagKind::list)
      throw BadInput("'{}' takes one value, not a list", key);
    const std::string value = items.size() == 1 ? items.front() : list_text(items);
    if (value.find('\0') != std::string::npos) throw BadInput("a value cannot hold \\u0000");
    // Checked here, where the line is known.
    RunOptions unused;
    flag.apply(value, unused);
    if (!values_.emplace(flag.name, value).second) throw BadInput("'{}' is set twice", key);
  }

  // As the command line would give it.
  std::string text_of(const toml::node& node) const {
    if (const auto* text = node.as_string()) return text->get();
    if (const auto* whole = node.as_integer()) return std::to_string(whole->get());
    if (const auto* toggle = node.as_boolean()) return toggle->get() ? "true" : "false";
    if (!node.is_value())
      throw BadInput(R"(a list holds only numbers and text; write a shape as "32x8")");
    // The value of a float would hide that 1.000 may have meant a thousand.
    const std::string text = as_written(node.source().begin);
    return node.is_floating_point() ? replaced(text.substr(text.starts_with('+') ? 1 : 0), "_", "")
                                    : text;
  }

  std::string as_written(toml::source_position start) const {
    const std::string& line = lines_.at(start.line - 1);
    std::size_t at = 0;
    // Columns count characters, not bytes.
    for (std::size_t column = 1; column < start.column && at < line.size();) {
      if ((line[++at] & 0xc0) != 0x80) ++column;
    }
    return trim(line.substr(at, line.find_first_of(",]}#", at) - at));
  }

  Names lines_;
  long line_ = 1;
  FlagValues values_;
};

}  // namespace

FlagValues parse_config(std::string text, const std::string& name) {
  text = plain_toml_text(std::move(text), name);
  ConfigReader reader;
  try {
    return reader.read(text);
  } catch (const BadInput& error) {
    throw BadInput("{}, line {}: {}", name, reader.line(), error.what());
  }
}

FlagValues read_config(const std::string& path) {
  return parse_config(read_toml_text("config", path), path);
}

}  // namespace study
