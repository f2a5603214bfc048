#include "bench/base/statistics.hpp"

#include <gtest/gtest.h>

#include <cmath>
#include <functional>
#include <random>

namespace study::test {
namespace {

using Noise = std::function<double(std::mt19937_64&)>;

// The share of intervals that hold the true ratio, with a drift that both sides share.
double coverage(int rounds, const Noise& noise) {
  constexpr int trials = 10000;
  constexpr double truth = 1.3;
  std::mt19937_64 random(rounds);
  int covered = 0;
  for (int trial = 0; trial < trials; ++trial) {
    std::vector<double> top;
    std::vector<double> bottom;
    for (int round = 0; round < rounds; ++round) {
      const double drift = 100 + 5.0 * round;
      top.push_back(truth * drift * noise(random));
      bottom.push_back(drift * noise(random));
    }
    const Interval interval = paired_ratio(top, bottom).interval.value_or(Interval{});
    if (interval.low <= truth && truth <= interval.high) ++covered;
  }
  return static_cast<double>(covered) / trials;
}

double mild(std::mt19937_64& random) { return std::lognormal_distribution(0.0, 0.02)(random); }

double with_stalls(std::mt19937_64& random) { return mild(random) * (random() % 10 == 0 ? 5 : 1); }

// 10000 trials measure a coverage of 95% to within 1% (over four standard errors).
TEST(PairedRatio, CoversTheTruthAtEveryRoundCount) {
  for (const int rounds : {2, 3, 4, 5, 6, 7, 9, 12, 20, 50})
    EXPECT_GE(coverage(rounds, mild), 0.94) << rounds;
}

TEST(PairedRatio, CoversTheTruthDespiteStalls) {
  for (const int rounds : {6, 12, 50}) EXPECT_GE(coverage(rounds, with_stalls), 0.94) << rounds;
}

TEST(PairedRatio, IsNoWiderThanItNeedsToBe) {
  for (const int rounds : {3, 12, 100}) EXPECT_LE(coverage(rounds, mild), 0.975) << rounds;
}

TEST(PairedRatio, TwelveRoundsGiveTheThirdAndTenth) {
  const Ratio ratio =
      paired_ratio({12, 1, 11, 2, 10, 3, 9, 4, 8, 5, 7, 6}, std::vector<double>(12, 1));
  EXPECT_DOUBLE_EQ(ratio.value, std::sqrt(42));
  EXPECT_EQ(ratio.interval.value_or(Interval{}).low, 3);
  EXPECT_EQ(ratio.interval.value_or(Interval{}).high, 10);
}

TEST(PairedRatio, SwappingSidesGivesTheReciprocal) {
  std::mt19937_64 random(4);
  for (int rounds = 1; rounds < 2000; rounds += 1 + rounds / 3) {
    std::vector<double> a;
    std::vector<double> b;
    for (int i = 0; i < rounds; ++i) {
      a.push_back(with_stalls(random));
      b.push_back(with_stalls(random));
    }
    EXPECT_NEAR(paired_ratio(a, b).value * paired_ratio(b, a).value, 1, 1e-12);
  }
}

TEST(PairedRatio, UsesTheRoundsThatBothHave) {
  const Ratio ratio = paired_ratio({6, 100, 100}, {3});
  EXPECT_EQ(ratio.value, 2);
  EXPECT_FALSE(ratio.interval);
}

TEST(Quantile, Interpolates) {
  EXPECT_EQ(median({4, 1, 3, 2}), 2.5);
  EXPECT_EQ(spread({8, 9, 10, 11, 12}), 0.2);
}

}  // namespace
}  // namespace study::test
