#include "tests/support/rules.hpp"

namespace study::test {
namespace {

std::string advice(Block block, Policy policy, const std::string& version) {
  policy.kind = PolicyKind::mdrange;
  const FindingText finding =
      found_in(shaped({.grid = {2000, 1000}, .block = block}, policy, 0.4), version).at(0);
  return finding.evidence + "; " + finding.remedy;
}

TEST(SmallTile, IsFoundInARecordedTrace) {
  expect_only_in_heat("small-tile", "small-tile", "16x2");
}

TEST(SmallTile, AdvisesTheTileForTheLoopsOrder) {
  EXPECT_THAT(advice({16, 2}, {.rank = 2, .order = Order::left}, "5.0.2"),
              HasSubstr("{64, 4}, or"));
  EXPECT_THAT(advice({2, 16}, {.rank = 2, .order = Order::right}, "5.0.2"),
              HasSubstr("{4, 64}, or"));
  EXPECT_THAT(advice({16, 2}, {.rank = 2, .order = Order::right}, "5.2.2"),
              testing::EndsWith("{4, 64}"));
  EXPECT_THAT(advice({8, 2}, {.rank = 3, .order = Order::right}, "5.2.2"),
              testing::EndsWith("{4, 2, 32}"));
}

TEST(SmallTile, ReadsTheOrderOfARecordedLoop) {
  const TraceAnalysis right = recorded("tests/data/traces/iterate-right");
  const Kernel& kernel = right.trace.programs[0].work.kernels.back();
  EXPECT_EQ(policy_in_symbol(kernel.symbol), kernel.policy);
  EXPECT_THAT(findings_in(right).at(0).remedy, HasSubstr("such as {4, 64}, or"));
}

TEST(SmallTile, TakesAnUnrecordedOrderFromTheDefaultTileOrElseAllowsForBoth) {
  EXPECT_THAT(advice({2, 16}, {}, "4.7.1"), HasSubstr("{4, 64}, or upgrade"));
  EXPECT_THAT(advice({8, 4}, {}, "4.7.1"), HasSubstr("{64, 4}, reversed under Iterate::Right"));
}

TEST(SmallTile, IsTheDefaultOnlyBeforeWideTilesCame) {
  const Policy left{.rank = 2, .order = Order::left};
  EXPECT_THAT(advice({16, 2}, left, "5.0.2"),
              AllOf(HasSubstr("default tile"), HasSubstr("upgrade to Kokkos 5.1,")));
  EXPECT_THAT(advice({16, 2}, left, "5.1.0"), Not(HasSubstr("default")));
  EXPECT_THAT(advice({2, 16}, left, "5.0.2"), Not(HasSubstr("default")));
}

TEST(SmallTile, StaysWithinTheLaunchBounds) {
  const auto bounded = [](int threads) {
    return advice({16, 2}, {.rank = 2, .order = Order::left, .max_threads = threads}, "5.0.2");
  };
  EXPECT_THAT(bounded(192), testing::EndsWith("{64, 2}"));
  EXPECT_THAT(bounded(32), HasSubstr("raise the policy's LaunchBounds"));
}

TEST(SmallTile, IsOneFindingForEachTileThatIsNeeded) {
  std::vector<Kernel> kernels(3, with_default_tile());
  kernels[1].name = "other";
  kernels[2].name = "transposed";
  kernels[2].shapes[0].launch.block = {2, 16};
  const auto findings = findings_in(analysis_of({program_of(kernels)}));
  ASSERT_EQ(findings.size(), 2U);
  EXPECT_THAT(findings[0].evidence, HasSubstr("2 kernels"));
  EXPECT_EQ(findings[1].kernel, "transposed");
}

}  // namespace
}  // namespace study::test
