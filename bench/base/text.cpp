#include "bench/base/text.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cctype>
#include <cmath>
#include <span>
#include <utility>

namespace study {
namespace {

// Its code point and its length. A byte that starts no UTF-8 character stands for itself, as it
// does on a terminal set to Latin-1.
std::pair<char32_t, std::size_t> first_character(std::string_view text) {
  const auto lead = static_cast<unsigned char>(text.front());
  const auto bytes = static_cast<std::size_t>(std::countl_one(lead));
  if (bytes < 2 || bytes > 4 || bytes > text.size()) return {lead, 1};
  char32_t code = lead & (0x7fU >> bytes);
  for (const unsigned char next : text.substr(1, bytes - 1)) {
    if ((next & 0xc0) != 0x80) return {lead, 1};
    code = code << 6 | (next & 0x3fU);
  }
  return {code, bytes};
}

bool steers_display(char32_t code) {
  const auto within = [code](char32_t first, char32_t last) {
    return code >= first && code <= last;
  };
  const bool is_control = code < ' ' || within(0x7f, 0x9f);
  const bool ends_line = within(0x2028, 0x2029);
  const bool sets_direction =
      code == 0x61c || within(0x200e, 0x200f) || within(0x202a, 0x202e) || within(0x2066, 0x2069);
  return is_control || ends_line || sets_direction;
}

}  // namespace

std::string lower(std::string_view text) {
  std::string result(text);
  for (char& c : result) c = static_cast<char>(std::tolower(static_cast<unsigned char>(c)));
  return result;
}

std::string trim(std::string_view text) {
  constexpr std::string_view blanks = " \t\r\n";
  const auto first = text.find_first_not_of(blanks);
  if (first == std::string_view::npos) return "";
  return std::string(text.substr(first, text.find_last_not_of(blanks) - first + 1));
}

std::vector<std::string> split(std::string_view text, std::string_view separator) {
  std::vector<std::string> pieces;
  for (auto end = text.find(separator); end != std::string_view::npos; end = text.find(separator)) {
    pieces.emplace_back(text.substr(0, end));
    text.remove_prefix(end + separator.size());
  }
  pieces.emplace_back(text);
  return pieces;
}

std::string join(const std::vector<std::string>& pieces, std::string_view separator) {
  return fmt::to_string(fmt::join(pieces, separator));
}

std::string shortened(std::string_view text, std::size_t most) {
  if (text.size() <= most) return std::string(text);
  std::size_t end = most > 3 ? most - 3 : 0;
  while (end > 0 && (text[end] & 0xc0) == 0x80) --end;
  return std::string(text.substr(0, end)) + "...";
}

std::string replaced(std::string_view text, std::string_view from, std::string_view to) {
  return join(split(text, from), to);
}

std::string printable(std::string_view text) {
  std::string result(text);
  for (std::size_t at = 0; at < text.size();) {
    const auto [code, bytes] = first_character(text.substr(at));
    if (steers_display(code)) result.replace(at, bytes, bytes, ' ');
    at += bytes;
  }
  return result;
}

std::string shell_quoted(std::string_view word) {
  const bool is_plain = std::all_of(word.begin(), word.end(), [](unsigned char c) {
    return std::isalnum(c) != 0 || std::string_view("%+,-./:^_").find(c) != std::string_view::npos;
  });
  return is_plain && !word.empty() ? std::string(word)
                                   : fmt::format("'{}'", replaced(word, "'", "'\\''"));
}

std::string listed(const std::vector<std::string>& items, std::size_t most) {
  if (items.size() < 2) return join(items, "");
  const auto shown = std::span(items).first(std::min(most, items.size() - 1));
  const std::size_t others = items.size() - shown.size();
  return fmt::format("{} and {}", fmt::join(shown, ", "),
                     others == 1 ? items.back() : fmt::format("{} more", others));
}

std::vector<std::string> with_rest_counted(std::vector<std::string> items, std::size_t most,
                                           fmt::format_string<std::size_t> rest) {
  if (items.size() <= most) return items;
  items[most] = fmt::format(rest, items.size() - most);
  items.resize(most + 1);
  return items;
}

std::vector<std::string> non_empty(std::vector<std::string> items) {
  std::erase(items, "");
  return items;
}

std::string counted(long long count, std::string_view noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

std::string hex_text(std::string_view bytes) {
  std::string text;
  for (const unsigned char byte : bytes) text += fmt::format("{:02x}", byte);
  return text;
}

std::string fixed(double value, int decimals) { return fmt::format("{:.{}f}", value, decimals); }

std::string rounded(double value) {
  int decimals = 0;
  while (value != 0 && decimals < 6 && std::abs(value) * std::pow(10, decimals) < 99.95) ++decimals;
  return fixed(value, decimals);
}

std::string bytes_text(double bytes) {
  if (bytes < 1000) return fixed(bytes, 0) + " B";
  constexpr std::array units{"kB", "MB", "GB", "TB", "PB", "EB"};
  std::size_t unit = 0;
  bytes /= 1000;
  while (bytes >= 999.5 && unit + 1 < units.size()) {
    bytes /= 1000;
    ++unit;
  }
  return fmt::format("{} {}", rounded(bytes), units[unit]);
}

std::string time_text(double microseconds) {
  if (microseconds < 1e4) return rounded(microseconds) + " us";
  if (microseconds < 1e7) return rounded(microseconds / 1e3) + " ms";
  return rounded(microseconds / 1e6) + " s";
}

std::string percent_text(double fraction) { return fixed(100 * fraction, 0) + "%"; }

std::string ratio_text(double ratio) {
  return (ratio >= 0.1 && ratio < 1 ? fixed(ratio, 2) : rounded(ratio)) + "x";
}

std::string change_text(double time_ratio) {
  const double factor = std::max(time_ratio, 1 / time_ratio);
  return fmt::format("{} {}", factor < 1.095 ? fixed(factor, 3) + "x" : ratio_text(factor),
                     time_ratio < 1 ? "faster" : "slower");
}

std::string margin_text(double margin_percent) {
  return fmt::format("{:g}x", 1 + margin_percent / 100);
}

std::string without_folders(std::string_view text) {
  auto words = split(text, " ");
  for (auto& word : words) {
    const auto first = word.find('/');
    const auto last = word.rfind('/');
    if (first == last) continue;
    const auto delimiter = word.find_last_of("=,:;'\"`([<>|&\t\n", first);
    auto start = delimiter == std::string::npos ? 0 : delimiter + 1;
    // An option such as -I or -isystem may stand straight before its path.
    if (word[start] == '-') start = word.find_first_of("/.~", start);
    word.erase(start, last - start + 1);
  }
  return join(words, " ");
}

}  // namespace study
