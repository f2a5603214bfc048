#include "bench/results/kernel.hpp"

#include <algorithm>
#include <charconv>

namespace study {
namespace {

constexpr auto npos = std::string_view::npos;

// What follows the last `mark`. A policy comes after the functor, whose type may name others.
std::string_view after(std::string_view text, std::string_view mark) {
  const auto at = text.rfind(mark);
  return at == npos ? "" : text.substr(at + mark.size());
}

int number_at(std::string_view text) {
  int number = 0;
  std::from_chars(text.data(), text.data() + text.size(), number);
  return std::max(number, 0);
}

// The marks are in the order of the enumeration, after its `none`.
template <class Enum>
Enum last_named(std::string_view text, std::initializer_list<std::string_view> marks) {
  const auto* last =
      std::ranges::max_element(marks, {}, [&](auto mark) { return text.rfind(mark) + 1; });
  return text.rfind(*last) == npos ? Enum::none : static_cast<Enum>(last - marks.begin() + 1);
}

void set_rank(Policy& policy, std::string_view rank, bool is_right) {
  const int number = number_at(rank);
  if (policy.kind != PolicyKind::mdrange || number < 1 || number > most_policy_rank) return;
  policy.rank = number;
  policy.order = is_right ? Order::right : Order::left;  // which is the default on a GPU
}

void set_bounds(Policy& policy, std::string_view bounds, std::string_view separator) {
  policy.max_threads = number_at(bounds);
  bounds.remove_prefix(std::min(bounds.size(), bounds.find_first_not_of("0123456789")));
  if (bounds.starts_with(separator)) policy.min_blocks = number_at(bounds.substr(separator.size()));
}

}  // namespace

Policy policy_in_symbol(std::string_view symbol) {
  if (symbol.find("cuda_parallel_launch") == npos) return {};
  Policy policy{
      last_named<Pattern>(symbol, {"ParallelFor", "ParallelReduce", "ParallelScan"}),
      last_named<PolicyKind>(symbol, {"11RangePolicy", "13MDRangePolicy", "10TeamPolicy"})};
  // Rank's last argument is the inner order, and Iterate::Right is 2.
  const std::string_view rank = after(symbol, "4RankILj");
  set_rank(policy, rank, rank.substr(0, rank.find("EE")).ends_with('2'));
  set_bounds(policy, after(symbol, "12LaunchBoundsILj"), "ELj");
  return policy;
}

Policy policy_in_code(std::string_view code) {
  const bool is_mdrange = code.find("MDRangePolicy") != npos;
  Policy policy{.kind = is_mdrange                         ? PolicyKind::mdrange
                        : code.find("TeamPolicy") != npos  ? PolicyKind::team
                        : code.find("RangePolicy") != npos ? PolicyKind::range
                                                           : PolicyKind::none};
  const std::string_view rank = after(code, "Rank<");
  const std::string_view arguments = rank.substr(0, rank.find('>'));
  set_rank(policy, rank, std::ranges::count(arguments, ',') == 2 && arguments.ends_with("Right"));
  set_bounds(policy, after(code, "LaunchBounds<"), ", ");
  return policy;
}

const KernelShape* main_shape(const Kernel& kernel) {
  const auto found = std::ranges::max_element(kernel.shapes, {}, [](const KernelShape& shape) {
    return std::pair(shape.total_us,
                     shape.launch.threads() * static_cast<double>(shape.launch.count));
  });
  return found == kernel.shapes.end() ? nullptr : &*found;
}

}  // namespace study
