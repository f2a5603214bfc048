// What the readers of users' TOML files share.
#pragma once

// Some of the library's assertions are about the text, which it goes on to refuse properly.
#define TOML_ASSERT(condition) static_assert(true)
#define TOML_ENABLE_FORMATTERS 0
#include <toml++/toml.h>

#include <string>

#include "bench/base/error.hpp"
#include "bench/base/paths.hpp"
#include "bench/base/text.hpp"

namespace study {

inline std::string read_toml_text(const std::string& option, const std::string& path) {
  constexpr std::size_t limit = 1 << 20;
  std::string text;
  try {
    text = read_file(path, limit + 1);
  } catch (const BadInput& cause) {
    throw BadInput("--{}: cannot read '{}': {}", option, path, cause.what());
  }
  if (text.size() > limit)
    throw BadInput("{} is over 1 MiB, too large for a {} file", path, option);
  return text;
}

// Without a byte order mark, and with the line ends of Unix.
inline std::string plain_toml_text(std::string text, const std::string& name) {
  if (text.find('\0') != std::string::npos)
    throw BadInput("{} is UTF-16 or not text; save it as UTF-8", name);
  if (text.starts_with("\xEF\xBB\xBF")) text.erase(0, 3);
  return replaced(replaced(text, "\r\n", "\n"), "\r", "\n");
}

inline std::string toml_fault(const toml::parse_error& error) {
  const bool is_encoding = error.description().find("utf-8") != std::string_view::npos;
  return fmt::format("not valid TOML: {}{}", error.description(),
                     is_encoding ? "; save the file as UTF-8" : "");
}

// Calls read(text, line), and names the file and the line in its errors. `read` keeps `line` at the
// entry that it is working on. `hint` follows an error of syntax.
auto read_entries(const std::string& text, const std::string& name, std::string_view hint,
                  const auto& read) {
  const std::string plain = plain_toml_text(text, name);
  long line = 1;
  try {
    return read(plain, line);
  } catch (const toml::parse_error& error) {
    throw BadInput("{}, line {}: {}{}", name, error.source().begin.line, toml_fault(error), hint);
  } catch (const BadInput& error) {
    throw BadInput("{}, line {}: {}", name, line, error.what());
  }
}

}  // namespace study
