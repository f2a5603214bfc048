#pragma once

#include <string>

namespace study {

// Config files may leave out quotes, as in `kernel = stencil` and `block = [64, 32x8]`, which TOML
// does not allow. This adds them to the values of such `key = value` lines and of their lists, and
// drops the comments. Every line keeps its number, and what it cannot follow stays as it is.
std::string with_bare_words_quoted(const std::string& text);

}  // namespace study
