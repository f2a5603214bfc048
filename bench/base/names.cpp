#include "bench/base/names.hpp"

#include <algorithm>
#include <numeric>

#include "bench/base/error.hpp"
#include "bench/base/text.hpp"

namespace study {
namespace {

std::size_t edit_distance(std::string_view from, std::string_view to) {
  std::vector<std::size_t> row(to.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char c : from) {
    std::size_t diagonal = row[0]++;
    for (std::size_t j = 1; j < row.size(); ++j) {
      const std::size_t replaced = diagonal + (c == to[j - 1] ? 0 : 1);
      diagonal = row[j];
      row[j] = std::min({replaced, row[j] + 1, row[j - 1] + 1});
    }
  }
  return row.back();
}

}  // namespace

std::size_t find_name(std::string_view what, std::string_view name,
                      const std::vector<std::string>& valid, std::string_view title_of_valid) {
  const std::string wanted = lower(trim(name));
  std::vector<std::size_t> distances;
  for (const auto& candidate : valid) {
    if (lower(candidate) == wanted) return distances.size();
    distances.push_back(edit_distance(wanted, lower(candidate)));
  }
  if (valid.empty()) throw BadInput("unknown {} '{}': there are none to choose from", what, name);
  const auto nearest = std::min_element(distances.begin(), distances.end()) - distances.begin();
  const bool is_slip = 2 * distances[nearest] <= std::max(wanted.size(), valid[nearest].size());
  const std::string guess = is_slip ? fmt::format("; did you mean '{}'?", valid[nearest]) : ".";
  throw BadInput("unknown {} '{}'{} {}: {}", what, name, guess, title_of_valid, join(valid, ", "));
}

}  // namespace study
