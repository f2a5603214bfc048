#include "bench/render/short_names.hpp"

#include <cctype>
#include <set>

#include "bench/base/lists.hpp"
#include "bench/base/text.hpp"

namespace study {
namespace {

constexpr std::string_view gap = "...";

bool is_in_word(char c) { return std::isalnum(c & 0xff) != 0 || c == '_' || (c & 0x80) != 0; }

std::string without_namespaces(const std::string& name) {
  std::string plain;
  for (std::string piece :
       split(replaced(replaced(name, "(anonymous namespace)::", ""), ", ", ","), "::")) {
    while (!plain.empty() && is_in_word(plain.back())) plain.pop_back();
    plain += (plain.ends_with('>') || plain.ends_with(')') ? "::" : "") + std::move(piece);
  }
  return plain.empty() ? name : plain;
}

std::size_t start_of_character(const std::string& text, std::size_t at) {
  while (at > 0 && at < text.size() && (text[at] & 0xc0) == 0x80) --at;
  return at;
}

// Its start, and as much as fits from `from` on.
std::string cut_around(const std::string& text, std::size_t from, std::size_t most) {
  if (text.size() <= most) return text;
  const std::size_t head = start_of_character(text, most / 3);
  const std::size_t room = most - head - gap.size();
  from = std::min(from, text.size() - room);
  if (from <= head) return shortened(text, most - gap.size());
  const std::string rest = text.substr(start_of_character(text, from));
  return fmt::format("{}{}{}", text.substr(0, head), gap,
                     rest.size() <= room + 3 ? rest : shortened(rest, room - gap.size()));
}

// The names in `alike` are different, and in order.
void tell_apart(const Names& alike, std::size_t most, std::map<std::string, std::string>& shown) {
  constexpr std::size_t lead_in = 6;
  Names texts = mapped(alike, without_namespaces);
  if (std::set(texts.begin(), texts.end()).size() < texts.size()) texts = alike;
  for (std::size_t i = 0; i < alike.size(); ++i) {
    std::size_t shared = 0;
    for (std::size_t other = 0; other < alike.size(); ++other) {
      const auto first_difference =
          std::ranges::mismatch(texts[i], texts[other]).in1 - texts[i].begin();
      if (other != i) shared = std::max<std::size_t>(shared, first_difference);
    }
    shown[alike[i]] = cut_around(texts[i], shared - std::min(shared, lead_in), most);
  }
}

}  // namespace

std::string short_name(const std::string& name, std::size_t most) {
  return name.size() <= most ? name : cut_around(without_namespaces(name), name.size(), most);
}

Names short_names(const Names& names, std::size_t most) {
  std::map<std::string, std::string> shown;
  for (const std::string& name : names) shown[name] = short_name(name, most);
  const auto clashes = [&] {
    const Names distinct = mapped(shown, [](const auto& each) { return each.first; });
    return all_where(grouped(distinct, [&](const std::string& name) { return shown[name]; }),
                     [](const Names& alike) { return alike.size() > 1; });
  };
  for (const Names& alike : clashes()) tell_apart(alike, most, shown);
  // A name that differs from others in several places is given whole.
  for (auto left = clashes(); !left.empty(); left = clashes()) {
    for (const std::string& name : left.front()) shown[name] = name;
  }
  return mapped(names, [&](const std::string& name) { return shown[name]; });
}

}  // namespace study
