#include "bench/cli/files/mix_file.hpp"

#include <charconv>

#include "bench/cli/files/toml_file.hpp"

namespace study {
namespace {

constexpr double largest_share = 1e15;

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
  const TomlForm form{.section = "mix",
                      .takes_bare_words = true,
                      .syntax_hint = R"(; a line reads stencil3d = 40, or "spmv 27-point" = 5)"};
  std::vector<GivenShare> shares;
  read_entries(text, name, form, [&](const TomlEntry& entry) {
    if (entry.value->is_table())
      throw BadInput("unknown section [{}]; shares go at the top, or under [mix]", entry.key);
    shares.push_back({entry.key, share_in(*entry.value, entry.key), entry.line});
  });
  return shares;
}

std::vector<GivenShare> read_shares(const std::string& path) {
  return parse_shares(read_toml_text("mix", path), path);
}

}  // namespace study
