#include "bench/analysis/suite/fleet.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <tuple>

#include "bench/base/statistics.hpp"
#include "bench/results/suite/rates.hpp"

namespace study {
namespace {

// Sound cards of one model differ by about 1% in the median row, and CPUs by more.
double least_slowdown(const Context& context) {
  return 1 + std::max(context.margin_percent / 100, context.backend == Backend::cuda ? 0.02 : 0.1);
}

}  // namespace

std::vector<RankSpeed> rank_speeds(const std::vector<const ResultsFile*>& ranks) {
  std::map<std::string, std::vector<std::pair<double, std::size_t>>> times;
  for (std::size_t rank = 0; rank < ranks.size(); ++rank) {
    const Results& results = ranks[rank]->results;
    for (const Row& row : results.rows) {
      if (row.timed() && row.backend == results.context.backend)
        times[benchmark_name(row)].emplace_back(median_us(row), rank);
    }
  }
  // For each rank, each row's time over that row's typical time.
  std::vector<Samples> ratios(ranks.size());
  for (auto& [name, entries] : times) {
    if (entries.size() < 2) continue;
    std::ranges::sort(entries);
    // The lower median, so that of two ranks the faster is the typical one.
    const double typical = entries[(entries.size() - 1) / 2].first;
    for (const auto& [time, rank] : entries) ratios[rank].push_back(time / typical);
  }
  std::vector<RankSpeed> speeds;
  for (std::size_t rank = 0; rank < ranks.size(); ++rank) {
    RankSpeed& speed = speeds.emplace_back(RankSpeed{ranks[rank]});
    if (!ratios[rank].empty()) speed.slowdown = median(ratios[rank]);
    speed.is_slow = speed.slowdown > least_slowdown(speed.file->results.context);
    for (const double ratio : ratios[rank]) speed.distance += std::abs(std::log(ratio));
  }
  return speeds;
}

// Of the ranks that are not slow and timed the most rows, the nearest to the typical times.
const ResultsFile& typical_rank(const std::vector<const ResultsFile*>& ranks) {
  const auto oddness = [](const RankSpeed& rank) {
    const Results& results = rank.file->results;
    const Index timed = std::ranges::count_if(results.rows, &Row::timed);
    return std::tuple{timed == 0, rank.is_slow, -timed, rank.distance, results.context.shard.index};
  };
  return *std::ranges::min(rank_speeds(ranks), {}, oddness).file;
}

}  // namespace study
