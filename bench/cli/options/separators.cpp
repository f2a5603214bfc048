#include "bench/cli/options/separators.hpp"

#include <algorithm>
#include <bit>
#include <cctype>
#include <charconv>
#include <sstream>

#include "bench/base/error.hpp"
#include "bench/base/lists.hpp"
#include "bench/base/text.hpp"
#include "bench/cli/options/values.hpp"

namespace study {
namespace {

constexpr std::string_view digits = "0123456789";

// Digits that may be one number with its thousands grouped, such as 64,128,256 or 1,048,576.
struct DigitGroups {
  std::size_t start;
  std::string text;
  char separator;

  std::string joined() const { return replaced(text, std::string(1, separator), ""); }

  // Nobody writes 048 in a list, and a real list hardly ever spells a power of two.
  bool has_padded_group() const {
    return text.find(std::string{separator, '0'}) != std::string::npos;
  }
  bool is_power_of_two() const {
    const std::string number = joined();
    std::uint64_t value = 0;  // and still 0 after an overflow
    std::from_chars(number.data(), number.data() + number.size(), value);
    return std::has_single_bit(value);
  }
};

std::vector<DigitGroups> digit_groups(std::string_view text, char separator) {
  const auto end_of_digits = [&](std::size_t from) {
    return std::min(text.find_first_not_of(digits, from), text.size());
  };
  std::vector<DigitGroups> found;
  for (auto start = text.find_first_of(digits); start != std::string_view::npos;) {
    const std::size_t first_end = end_of_digits(start);
    const bool is_exponent = start > 0 && text[start - 1] == '^';
    const bool can_lead = first_end - start <= 3 && text[start] != '0' && !is_exponent;
    std::size_t end = first_end;
    while (can_lead && end < text.size() && text[end] == separator &&
           end_of_digits(end + 1) == end + 4)
      end += 4;
    if (end > first_end)
      found.push_back({start, std::string(text.substr(start, end - start)), separator});
    start = text.find_first_of(digits, end);
  }
  return found;
}

template <class Test>
std::string with_groups_joined(std::string_view text, const Test& is_one_number) {
  std::string result;
  std::size_t copied = 0;
  for (const DigitGroups& groups : all_where(digit_groups(text, ' '), is_one_number)) {
    result += fmt::format("{}{}", text.substr(copied, groups.start - copied), groups.joined());
    copied = groups.start + groups.text.size();
  }
  return fmt::format("{}{}", result, text.substr(copied));
}

std::string with_all_groups_joined(std::string_view text) {
  return with_groups_joined(text, [](const DigitGroups& /*groups*/) { return true; });
}

// Spreadsheets and web pages group thousands with no-break and thin spaces.
std::string with_plain_spaces(std::string_view text) {
  return replaced(replaced(replaced(text, "\u00a0", " "), "\u202f", " "), "\u2009", " ");
}

// A space parts two values, unless it stands beside a sign or before a unit: "2^10 + 1", "64 Mi".
Names spaced_values(const std::string& text) {
  Names values;
  std::istringstream words(text);
  for (std::string word; words >> word;) {
    const auto last = static_cast<unsigned char>(values.empty() ? ' ' : values.back().back());
    const bool one_has_ended = std::isalnum(last) != 0 && std::tolower(last) != 'x';
    const bool one_starts =
        digits.find(word[word.starts_with('.') ? 1 : 0]) != std::string_view::npos ||
        lower(word) == "auto";
    if (values.empty() || (one_has_ended && one_starts)) values.emplace_back();
    values.back() += word;
  }
  return values;
}

[[noreturn]] void refuse_separator(std::string_view option, const DigitGroups& groups,
                                   const std::string& other_reading = "") {
  throw BadInput("{}: '{}' has a thousands separator; write {}{}", option,
                 shortened(groups.text, 60), shortened(groups.joined(), 60), other_reading);
}

void refuse_grouping_commas(std::string_view option, std::string_view text, const Names& items,
                            Counts counts) {
  // 048 is no item, whatever parts it from the digits before it.
  for (const DigitGroups& groups : digit_groups(join(items, ","), ',')) {
    if (groups.has_padded_group()) refuse_separator(option, groups);
  }
  for (const DigitGroups& groups : digit_groups(text, ',')) {
    if (counts == Counts::sizes && groups.is_power_of_two())
      refuse_separator(option, groups,
                       fmt::format(", or '{}' for a list", replaced(groups.text, ",", ", ")));
  }
}

}  // namespace

Names number_items(std::string_view option, std::string_view text, Counts counts) {
  const std::string plain = with_plain_spaces(text);
  Names items;
  for (const std::string& item : parse_list(option, plain)) {
    const std::string settled = with_groups_joined(item, [&](const DigitGroups& groups) {
      return groups.has_padded_group() || (counts == Counts::sizes && groups.is_power_of_two());
    });
    const Names values = spaced_values(settled);
    const Names as_one = spaced_values(with_all_groups_joined(settled));
    if (counts == Counts::sizes && values.size() > 1 && as_one.size() == 1) {
      throw BadInput("{}: '{}' could be one size or a list; write {} or {}", option, item,
                     as_one.front(), join(values, ","));
    }
    append(items, values);
  }
  refuse_grouping_commas(option, plain, items, counts);
  return items;
}

std::string list_text(const Names& items) {
  const std::string text = join(items, ",");
  const bool reads_as_one =
      std::ranges::any_of(digit_groups(text, ','), &DigitGroups::is_power_of_two);
  return reads_as_one ? join(items, ", ") : text;
}

std::string one_number(std::string_view option, std::string_view text) {
  const std::string plain = with_plain_spaces(text);
  for (const char separator : {',', '\'', '.'}) {
    for (const DigitGroups& groups : digit_groups(plain, separator)) {
      const bool has_one_mark = groups.joined().size() + 1 == groups.text.size();
      if (has_one_mark && separator == '.') continue;
      const bool may_be_decimal = has_one_mark && separator == ',';
      refuse_separator(option, groups,
                       may_be_decimal
                           ? fmt::format(", or {} for a fraction", replaced(groups.text, ",", "."))
                           : "");
    }
  }
  const Names values = spaced_values(with_all_groups_joined(plain));
  if (values.size() > 1)
    throw BadInput("{} takes one number, and '{}' is {}", option, text, values.size());
  return join(values, "");
}

}  // namespace study
