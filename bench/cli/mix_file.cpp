#include "bench/cli/mix_file.hpp"

#include <algorithm>
#include <charconv>

#include "bench/cli/bare_words.hpp"
#include "bench/cli/toml_file.hpp"

namespace study {
namespace {

constexpr double largest_share = 1e15;

// People write a share as 40%, which TOML has no form for.
toml::table parse_table(const std::string& text) {
  try {
    return toml::parse(text);
  } catch (const toml::parse_error&) {
    return toml::parse(with_bare_words_quoted(text));
  }
}

double number_in(const toml::node& node, const std::string& name) {
  if (const auto* whole = node.as_integer()) return static_cast<double>(whole->get());
  if (const auto* fraction = node.as_floating_point()) return fraction->get();
  std::string text = trim(replaced(node.value_or(std::string()), "\u00a0", " "));
  if (text.ends_with('%')) text = trim(text.substr(0, text.size() - 1));
  double value = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  if (error != std::errc{} || end != text.data() + text.size())
    throw BadInput("the share of '{}' must be one number, such as 40 or 12.5{}", name,
                   text.empty() ? "" : fmt::format(", and is '{}'", shortened(text, 60)));
  return value;
}

double share_in(const toml::node& node, const std::string& name) {
  const double share = number_in(node, name);
  if (share < 0) throw BadInput("the share of '{}' is negative: {:g}", name, share);
  if (!(share < largest_share))
    throw BadInput("the share of '{}' must be a number below {:g}", name, largest_share);
  return share;
}

}  // namespace

std::vector<GivenShare> parse_shares(const std::string& text, const std::string& name) {
  constexpr auto hint = R"(; a line reads stencil3d = 40, or "spmv 27-point" = 5)";
  return read_entries(text, name, hint, [](const std::string& plain, long& line) {
    const toml::table file = parse_table(plain);
    std::vector<GivenShare> shares;
    const auto add = [&](const toml::key& key, const toml::node& node) {
      line = key.source().begin.line;
      const std::string entry(key.str());
      if (node.is_table())
        throw BadInput("unknown section [{}]; shares go at the top, or under [mix]", entry);
      shares.push_back({entry, share_in(node, entry), line});
    };
    for (const auto& [key, node] : file) {
      if (const auto* section = node.as_table(); section != nullptr && lower(key.str()) == "mix") {
        for (const auto& [inner_key, inner_node] : *section) add(inner_key, inner_node);
      } else {
        add(key, node);
      }
    }
    std::ranges::stable_sort(shares, {}, &GivenShare::line);
    return shares;
  });
}

std::vector<GivenShare> read_shares(const std::string& path) {
  return parse_shares(read_toml_text("mix", path), path);
}

}  // namespace study
