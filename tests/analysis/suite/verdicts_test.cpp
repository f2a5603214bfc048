#include "bench/analysis/suite/verdicts.hpp"

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include "bench/base/lists.hpp"
#include "bench/render/render.hpp"
#include "bench/results/suite/rates.hpp"
#include "tests/support/synthetic.hpp"

namespace study::test {
namespace {

std::vector<Verdict> verdicts_of(const Results& results) {
  return verdicts(rows_by_case(results).front(), 2);
}

TEST(Judge, NeedsTheWholeIntervalOnOneSide) {
  const auto outcome = [](double low, double high) {
    return judge({(low + high) / 2, Interval{low, high}}, 2);
  };
  EXPECT_EQ(outcome(0.985, 1.015), Outcome::equal);
  EXPECT_EQ(outcome(1.021, 1.5), Outcome::slower);
  EXPECT_EQ(outcome(0.5, 0.979), Outcome::faster);
  EXPECT_EQ(outcome(1.01, 1.03), Outcome::inconclusive);
  EXPECT_EQ(outcome(0.9, 1.1), Outcome::inconclusive);
  EXPECT_EQ(judge({3, std::nullopt}, 2), Outcome::inconclusive);
}

TEST(Verdicts, EachBasisTakesItsOwnPair) {
  const Results results = three_ratio_results();
  const auto found = verdicts_of(results);
  ASSERT_EQ(found.size(), 3U);
  EXPECT_DOUBLE_EQ(found[0].ratio.value, 5);
  EXPECT_DOUBLE_EQ(found[1].ratio.value, 1.2);
  // From the fresh rounds, not from the sweep that chose the winners.
  EXPECT_DOUBLE_EQ(found[2].ratio.value, 1);
  EXPECT_EQ(found[2].outcome, Outcome::equal);
}

TEST(Verdicts, EveryPairOfTwinsInOneShapeHasOne) {
  Results results = three_ratio_results();
  const auto ratios = [&] {
    return mapped(twin_verdicts(all_rows(results), 2), [](auto& pair) { return pair.ratio.value; });
  };
  // A policy that chose its own shape has a twin only where the two launched alike.
  results.rows[3].launched[0].block = {16, 2};
  EXPECT_THAT(ratios(), testing::Pointwise(testing::DoubleEq(), {1.1, 1.2}));
  EXPECT_EQ(measured_cases(results).front().twin_range(), "1.10 to 1.20 in 2 pairs");
  EXPECT_EQ(nlohmann::json::parse(render_json(results))["twin_verdicts"].size(), 2U);
  results.rows[0].status = Status::failed;
  EXPECT_THAT(ratios(), testing::Pointwise(testing::DoubleEq(), {1.2}));
}

TEST(Verdicts, AFailedRowNeverEntersARatio) {
  Results results = three_ratio_results();
  for (const int failed : {3, 5, 6}) results.rows[failed].status = Status::failed;
  const auto found = verdicts_of(results);
  ASSERT_EQ(found.size(), 1U);
  EXPECT_EQ(found[0].basis, Basis::like_for_like);
  EXPECT_EQ(found[0].subject->block, Block{128});
  EXPECT_DOUBLE_EQ(found[0].ratio.value, 1.1);
}

// Native's textbook kernel at 256 threads and three other blocks, and a twin with its own policy.
Results own_policy_results(Block launched, Block grid = {1000}) {
  Results results{.complete = true, .context = gpu_context()};
  for (const Block block : {Block{128}, Block{256}, Block{32, 8}, Block{1, 256}}) {
    Row& row = results.rows.emplace_back(timed_row(Impl::native, "textbook", block, 1000));
    row.launched[0].block = block;
    row.as_written = block == Block{256};
  }
  Row& own = results.rows.emplace_back(timed_row(Impl::kokkos, "own", {}, 1100));
  own.twin = "textbook";
  own.launched = {{.grid = {1}, .block = {1, 32}}, {.grid = grid, .block = launched}};
  return results;
}

std::string like_for_like_of(const Results& results) {
  const auto verdict = verdict_on(Basis::like_for_like, verdicts_of(results));
  return verdict ? row_text(*verdict->subject) + " / " + row_text(*verdict->baseline) : "none";
}

TEST(Verdicts, AnOwnPolicyIsMatchedByTheBlockThatItLaunched) {
  EXPECT_EQ(like_for_like_of(own_policy_results({1, 128})), "kokkos own / native textbook 128");
  EXPECT_EQ(like_for_like_of(own_policy_results({1, 256})), "kokkos own / native textbook 256");
  EXPECT_EQ(like_for_like_of(own_policy_results({32, 8})), "kokkos own / native textbook 32x8");
  EXPECT_EQ(like_for_like_of(own_policy_results({1, 256}, {1000, 4})),
            "kokkos own / native textbook 1x256");
  EXPECT_DOUBLE_EQ(verdicts_of(own_policy_results({1, 128})).at(0).ratio.value, 1.1);
}

TEST(Verdicts, AnOwnPolicyNeedsItsTwinAtTheSameShape) {
  EXPECT_EQ(like_for_like_of(own_policy_results({1, 64})), "none");
  EXPECT_EQ(like_for_like_of(own_policy_results({8, 32})), "none");
  Results results = own_policy_results({1, 256});
  results.rows.back().twin = "tuned";
  EXPECT_EQ(like_for_like_of(results), "none");
  results.rows.back().twin = "textbook";
  for (Row& row : results.rows) row.launched.clear();
  EXPECT_EQ(like_for_like_of(results), "none");
}

TEST(Verdicts, SweptTwinsComeBeforeAnOwnPolicy) {
  Results results = own_policy_results({1, 256});
  results.rows.emplace_back(timed_row(Impl::kokkos, "team", {128}, 1000)).twin = "textbook";
  EXPECT_EQ(like_for_like_of(results), "kokkos team 128 / native textbook 128");
}

TEST(Verdicts, ACpuTimeIsNeverSetAgainstAGpuTime) {
  Results results = three_ratio_results();
  for (Row& row : results.rows) {
    if (row.impl == Impl::kokkos) row.backend = Backend::host;
  }
  EXPECT_TRUE(verdicts_of(results).empty());
  EXPECT_FALSE(ceiling_share(results.rows.back(), results.context));
}

TEST(Rates, AGigabyteIsAPowerOfTen) {
  const Row row = timed_row(Impl::native, "textbook", {256}, 1000);
  EXPECT_DOUBLE_EQ(gbps(row), 1000);
  EXPECT_EQ(ceiling_share(row, gpu_context()), 0.5);
}

}  // namespace
}  // namespace study::test
