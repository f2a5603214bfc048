#include "bench/measure/counter_log.hpp"

#include <cstdlib>
#include <set>

#include "bench/base/text.hpp"
#include "bench/trace/counters/profiler.hpp"

namespace study {
namespace {

constexpr std::string_view range_prefix = "study-counted ";

}  // namespace

std::string counted_range(std::size_t row, double weight) {
  return fmt::format("{}{} {:.1f}", range_prefix, row, weight);
}

std::map<std::size_t, CountedRow> read_counter_log(std::string_view log) {
  std::map<std::size_t, std::vector<std::pair<Counters, double>>> launches;
  std::set<std::size_t> spoiled;
  for (const CountedLaunch& launch : launches_in_log(log)) {
    const auto range = launch.line.find(range_prefix);
    if (range == std::string::npos) continue;
    char* rest = nullptr;
    const std::size_t number = std::strtoul(&launch.line[range + range_prefix.size()], &rest, 10);
    const double weight = std::strtod(rest, nullptr);
    const double time_us = launch.counters.time_us;
    if (launch.has_basic_metrics && weight >= 1 && weight < 1e9 && time_us > 0 && time_us < 1e10) {
      launches[number].emplace_back(launch.counters, weight);
    } else {
      spoiled.insert(number);
    }
  }
  std::map<std::size_t, CountedRow> rows;
  for (const auto& [number, own] : launches) {
    if (spoiled.contains(number)) continue;
    rows[number].counters = weighted_sum(own);
    for (const auto& [counters, weight] : own) rows[number].launches += weight;
  }
  return rows;
}

}  // namespace study
