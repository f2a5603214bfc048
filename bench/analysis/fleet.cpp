#include "bench/analysis/fleet.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <tuple>

#include "bench/base/statistics.hpp"
#include "bench/results/rates.hpp"

namespace study {
namespace {

// Sound cards of one model differ by about 1% in the median row, and CPUs by more.
double least_slowdown(const Context& context) {
  return 1 + std::max(context.margin_percent / 100, context.backend == Backend::cuda ? 0.02 : 0.1);
}

// For each rank, each row's time over that row's typical time.
std::vector<Samples> time_ratios(const std::vector<const ResultsFile*>& ranks) {
  std::map<std::string, std::vector<std::pair<std::size_t, double>>> times;
  for (std::size_t rank = 0; rank < ranks.size(); ++rank) {
    const Results& results = ranks[rank]->results;
    for (const Row& row : results.rows) {
      if (row.timed() && row.backend == results.context.backend)
        times[benchmark_name(row)].emplace_back(rank, median_us(row));
    }
  }
  std::vector<Samples> ratios(ranks.size());
  for (auto& [name, entries] : times) {
    if (entries.size() < 2) continue;
    std::sort(entries.begin(), entries.end(), [](auto a, auto b) { return a.second < b.second; });
    // The lower median, so that of two ranks the faster is the typical one.
    const double typical = entries[(entries.size() - 1) / 2].second;
    for (const auto& [rank, time] : entries) ratios[rank].push_back(time / typical);
  }
  return ratios;
}

}  // namespace

std::vector<RankSpeed> rank_speeds(const std::vector<const ResultsFile*>& ranks) {
  const std::vector<Samples> ratios = time_ratios(ranks);
  std::vector<RankSpeed> speeds;
  for (std::size_t rank = 0; rank < ranks.size(); ++rank) {
    const auto slowdown = ratios[rank].empty() ? std::nullopt : std::optional(median(ratios[rank]));
    speeds.push_back(
        {ranks[rank], slowdown, slowdown > least_slowdown(ranks[rank]->results.context)});
  }
  return speeds;
}

const ResultsFile& typical_rank(const std::vector<const ResultsFile*>& ranks) {
  const std::vector<Samples> ratios = time_ratios(ranks);
  const std::vector<RankSpeed> speeds = rank_speeds(ranks);
  // Of the ranks that are not slow and timed the most rows, the nearest to the typical times.
  std::vector<std::tuple<bool, bool, Index, double, int>> oddness;
  for (std::size_t rank = 0; rank < ranks.size(); ++rank) {
    const Results& results = ranks[rank]->results;
    const Index timed = std::ranges::count_if(results.rows, &Row::timed);
    double distance = 0;
    for (const double ratio : ratios[rank]) distance += std::abs(std::log(ratio));
    oddness.emplace_back(timed == 0, speeds[rank].is_slow, -timed, distance,
                         results.context.share.index);
  }
  return *ranks[std::ranges::min_element(oddness) - oddness.begin()];
}

}  // namespace study
