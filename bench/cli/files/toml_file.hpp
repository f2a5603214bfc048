// Users' TOML files, as people write and save them.
#pragma once

// Some of the library's assertions are about the text, which it goes on to refuse properly.
#define TOML_ASSERT(condition) static_assert(true)
#define TOML_ENABLE_FORMATTERS 0
#include <toml++/toml.h>

#include <functional>
#include <string>

#include "bench/base/error.hpp"
#include "bench/base/names.hpp"
#include "bench/base/text.hpp"

namespace study {

struct TomlForm {
  std::string section{};  // whose entries count as if they stood at the top
  // As in `kernel = stencil`, `block = [64, 32x8]` and `dot = 40%`, which TOML does not allow.
  bool takes_bare_words = false;
  std::string syntax_hint{};
};

struct TomlEntry {
  std::string key;
  const toml::node* value;
  long line;
  const Names* all_lines;  // to which the value's source() refers
};

std::string read_toml_text(const std::string& option, const std::string& path);

// Calls `take` in the file's order. Every BadInput, even one from `take`, names the file and line.
void read_entries(const std::string& text, const std::string& name, const TomlForm& form,
                  const std::function<void(const TomlEntry&)>& take);

}  // namespace study
