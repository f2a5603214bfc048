#include "bench/cli/options/values.hpp"

#include <algorithm>
#include <charconv>
#include <cstring>
#include <limits>
#include <map>
#include <optional>

#include "bench/base/error.hpp"
#include "bench/base/lists.hpp"
#include "bench/base/paths.hpp"
#include "bench/base/text.hpp"
#include "bench/cli/options/separators.hpp"
#include "bench/plan/plan.hpp"
#include "bench/results/suite/results.hpp"

namespace study {
namespace {

constexpr Index largest = std::numeric_limits<Index>::max();
constexpr Index largest_param = Index{1} << 53;  // what a results file holds exactly
constexpr auto overflows = "overflows a 64-bit count";

Index digits(std::string_view text) {
  Index value = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  if (error == std::errc::result_out_of_range) throw BadInput(overflows);
  if (error != std::errc{} || end != text.data() + text.size() || text.starts_with('-'))
    throw BadInput("is not a whole number such as 1000003, 2^28, 1e6 or 64Mi");
  return value;
}

// value * base^exponent
Index scaled(Index value, Index base, Index exponent) {
  for (Index i = 0; i < std::min<Index>(exponent, 64); ++i) {
    if (__builtin_mul_overflow(value, base, &value)) throw BadInput(overflows);
  }
  return value;
}

Index decimal(std::string text) {
  static const std::map<std::string, Index> units{
      {"k", 1000},      {"m", 1000000},   {"g", 1000000000}, {"t", 1000000000000},
      {"ki", 1L << 10}, {"mi", 1L << 20}, {"gi", 1L << 30},  {"ti", 1L << 40}};
  Index unit = 1;
  const auto suffix = text.find_first_of("kmgt");
  if (suffix != std::string::npos && units.contains(text.substr(suffix))) {
    unit = units.at(text.substr(suffix));
    text.erase(suffix);
  }
  Index exponent = 0;
  if (const auto e = text.find('e'); e != std::string::npos) {
    exponent = digits(text.substr(e + (text[e + 1] == '+' ? 2 : 1)));
    text.erase(e);
  } else if (unit == 1) {
    // With no exponent or unit, 1.000 could mean one or a thousand.
    return digits(text);
  }
  if (const auto point = text.find('.'); point != std::string::npos) {
    exponent -= static_cast<Index>(text.size() - point - 1);
    text.erase(point, 1);
  }
  const Index value = scaled(scaled(digits(text), unit, 1), 10, exponent);
  const Index divisor = scaled(1, 10, -exponent);
  if (value % divisor != 0) throw BadInput("is not a whole number");
  return value / divisor;
}

// Whole numbers throughout: a double would round a count past 2^53. A refusal is the end of a
// sentence about the text.
Index count_in(const std::string& text) {
  if (text.starts_with('-')) throw BadInput("is negative");
  const auto caret = text.find('^');
  if (caret == std::string::npos) return decimal(text);
  const auto sign = text.find_first_of("+-", caret + 2);
  const Index value =
      scaled(1, digits(text.substr(0, caret)), digits(text.substr(caret + 1, sign - caret - 1)));
  if (sign == std::string::npos) return value;
  const Index offset = digits(text.substr(sign + 1));
  if (text[sign] == '-') return value - offset;
  if (offset > largest - value) throw BadInput(overflows);
  return value + offset;
}

Extents parse_shape(std::string_view option, const std::string& text, Index most) {
  Extents shape;
  for (const auto& extent : split(lower(text), "x")) {
    if (extent.empty()) throw BadInput("{}: '{}' lacks a number", option, text);
    shape.push_back(parse_count(option, extent, 1, most));
  }
  return shape;
}

std::vector<Extents> parse_shape_or_range(std::string_view option, const std::string& text,
                                          Index most) {
  const auto ends = split(text, "..");
  if (ends.size() > 2) throw BadInput("{}: the range '{}' has more than two ends", option, text);
  std::vector<Extents> shapes{parse_shape(option, ends.front(), most)};
  const Extents last = parse_shape(option, ends.back(), most);
  if (!std::equal(last.begin(), last.end(), shapes[0].begin(), shapes[0].end(),
                  std::greater_equal{})) {
    throw BadInput("{}: the range '{}' must rise, between shapes of one rank", option, text);
  }
  while (shapes.back() != last) {
    Extents next = shapes.back();
    for (std::size_t i = 0; i < next.size(); ++i)
      next[i] = next[i] > last[i] / 2 ? last[i] : 2 * next[i];
    shapes.push_back(next);
  }
  return shapes;
}

std::optional<double> decimal_below(std::string_view text, double limit) {
  const std::string number = trim(text);
  double value = -1;
  const auto [end, error] = std::from_chars(number.data(), number.data() + number.size(), value);
  const bool in_range = value >= 0 && value < limit;  // false for a NaN too
  if (error != std::errc{} || end != number.data() + number.size() || !in_range)
    return std::nullopt;
  return value;
}

}  // namespace

Names parse_list(std::string_view option, std::string_view text) {
  // A list that was copied from a web page may have no-break spaces.
  Names items = non_empty(mapped(split(replaced(text, "\u00a0", " "), ","), trim));
  if (items.empty()) throw BadInput("{} needs a value", option);
  if (items.size() > max_configurations) {
    throw BadInput("{} lists more values than a plan's limit of {} configurations", option,
                   max_configurations);
  }
  return items;
}

Index parse_count(std::string_view option, std::string_view text, Index least, Index most) {
  const std::string number = replaced(lower(one_number(option, text)), "_", "");
  try {
    const Index value = count_in(number);
    if (value < least) throw BadInput("must be at least {}", least);
    if (value > most) throw BadInput("must be at most {}", most);
    return value;
  } catch (const BadInput& fault) {
    throw BadInput("{}: '{}' {}", option, text, fault.what());
  }
}

std::vector<Extents> parse_sizes(std::string_view text) {
  std::vector<Extents> sizes;
  for (const auto& item : number_items("--size", text, Counts::sizes)) {
    for (const auto& size : parse_shape_or_range("--size", item, largest)) add_once(sizes, size);
    if (sizes.size() > max_configurations) break;  // the plan refuses it
  }
  return sizes;
}

ParamLists parse_params(std::string_view text) {
  // The text between two = signs is one parameter's values, and then the next one's name.
  const Names pieces = split(text, "=");
  if (pieces.size() < 2)
    throw BadInput("--param takes NAME=LIST, such as order=2,4,8, not '{}'", text);
  ParamLists params;
  std::string name = trim(pieces.front());
  for (std::size_t i = 1; i < pieces.size(); ++i) {
    const std::string piece = trim(pieces[i]);
    const std::size_t end = i + 1 == pieces.size() ? piece.size() : piece.find_last_of(", ");
    const std::string option = "--param " + name;
    if (name.empty() || end == std::string::npos || piece.empty())
      throw BadInput("--param: each NAME=LIST in '{}' needs a name and a value", text);
    std::vector<Index>& values = params[name];
    std::string list = trim(piece.substr(0, end));
    if (list.ends_with(',')) list.pop_back();
    for (const auto& item : number_items(option, list, Counts::sizes)) {
      if (item.find("..") == std::string::npos) {
        add_once(values, parse_count(option, item, 0, largest_param));
        continue;
      }
      for (const Extents& value : parse_shape_or_range(option, item, largest_param)) {
        if (value.size() > 1) throw BadInput("{} takes no shape, as in '{}'", option, item);
        add_once(values, value.front());
      }
    }
    name = piece.substr(std::min(end + 1, piece.size()));
  }
  return params;
}

std::string params_list(const ParamLists& params) {
  Names lists;
  for (const auto& [name, values] : params) {
    const Names items = mapped(values, [](Index value) { return std::to_string(value); });
    lists.push_back(fmt::format("{}={}", name, list_text(items)));
  }
  return join(lists, ",");
}

std::vector<Block> parse_blocks(std::string_view text) {
  constexpr Index longest_side = 1 << 20;  // three of them multiply within 63 bits
  std::vector<Block> blocks;
  for (const auto& item : number_items("--block", text, Counts::blocks)) {
    if (lower(item) == "auto") {
      add_once(blocks, Block{});
      continue;
    }
    for (Extents sides : parse_shape_or_range("--block", item, longest_side)) {
      if (sides.size() > 3) throw BadInput("--block: '{}' has more than 3 sides", item);
      sides.resize(3, 1);
      add_once(blocks, Block{static_cast<int>(sides[0]), static_cast<int>(sides[1]),
                             static_cast<int>(sides[2])});
    }
    if (blocks.size() > max_configurations) break;
  }
  return blocks;
}

double parse_percent(std::string_view option, std::string_view text, double below) {
  std::string number = one_number(option, text);
  if (number.ends_with('%')) number.pop_back();
  const auto value = decimal_below(number, below);
  if (!value)
    throw BadInput("{}: '{}' is not a percentage from 0 to below {}", option, text,
                   fixed(below, 0));
  return *value;
}

double parse_seconds(std::string_view option, std::string_view text) {
  const std::string word = lower(one_number(option, text));
  for (const auto& [unit, seconds] :
       {std::pair{"ms", 1e-3}, {"s", 1}, {"min", 60}, {"m", 60}, {"h", 3600}, {"", 1}}) {
    if (!word.ends_with(unit)) continue;
    if (const auto value = decimal_below(word.substr(0, word.size() - std::strlen(unit)), 1e9))
      return *value * seconds;
  }
  throw BadInput("{}: '{}' is not a time such as 90, 0.5, 500ms, 5m or 2h", option, text);
}

std::pair<int, int> parse_shard(std::string_view text) {
  const Names sides = split(text, "/");
  if (sides.size() != 2) throw BadInput("--shard: '{}' is not I/N, such as 0/4", text);
  const Index count = parse_count("--shard's N", trim(sides[1]), 1, most_ranks);
  const Index index = parse_count("--shard's I", trim(sides[0]), 0, most_ranks);
  if (index >= count)
    throw BadInput("--shard {}: I counts from 0, so it must be below {}", text, count);
  return {index, count};
}

bool parse_switch(std::string_view name, std::string_view text) {
  return find_name(fmt::format("value for {}", name), text, {"false", "true"}) == 1;
}

std::string parse_file(std::string_view option, const std::string& text) {
  if (trim(text).empty()) throw BadInput("{} needs a file name", option);
  return with_home_expanded(text);
}

std::string parse_folder(std::string_view option, const std::string& text) {
  if (trim(text).empty()) throw BadInput("{} needs a folder's name", option);
  if (text == "-") throw BadInput("{} needs a folder, and - stands for standard output", option);
  return with_home_expanded(text);
}

std::vector<const RegisteredWorkload*> parse_workloads(std::string_view text) {
  auto all = mapped(workloads(), [](const RegisteredWorkload& each) { return &each; });
  std::ranges::sort(all, {}, &RegisteredWorkload::name);
  Names names = mapped(all, &RegisteredWorkload::name);
  names.emplace_back("all");
  std::vector<const RegisteredWorkload*> chosen;
  for (const auto& item : parse_list("--kernel", text)) {
    const auto found = find_name("kernel", item, names);
    for (const auto* each : found == all.size() ? all : std::vector{all[found]})
      add_once(chosen, each);
  }
  return chosen;
}

std::string parse_new_name(std::string_view text) {
  constexpr std::string_view letters = "abcdefghijklmnopqrstuvwxyz";
  const std::string name = lower(text);
  if (name.empty() || name.size() > 64 || letters.find(name.front()) == std::string::npos ||
      name.find_first_not_of(fmt::format("{}0123456789-_", letters)) != std::string::npos) {
    throw BadInput(
        "'{}' cannot name a workload: start with a letter, and use up to 64 letters, "
        "digits, - and _",
        text);
  }
  if (name == "all") throw BadInput("'all' cannot name a workload: --kernel all means every one");
  return name;
}

}  // namespace study
