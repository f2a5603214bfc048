#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include <random>

#include "bench/analysis/suite/explanation.hpp"
#include "bench/render/render.hpp"
#include "tests/support/synthetic.hpp"

namespace study::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using Steps = std::vector<std::pair<StepKind, double>>;

Steps steps_of(const Results& results) {
  Steps steps;
  for (const Step& step : explain(all_rows(results), 2).steps)
    steps.emplace_back(step.kind, step.ratio.value);
  return steps;
}

Evidence evidence_of(const Results& results, std::size_t step) {
  return evidence_for(explain(all_rows(results), 2).steps.at(step), all_rows(results),
                      results.context);
}

TEST(Explanation, GoesFromShapeThroughAbstractionToAlgorithm) {
  EXPECT_EQ(steps_of(three_ratio_results()), (Steps{{StepKind::shape, 5000.0 / 1200},
                                                    {StepKind::abstraction, 1.2},
                                                    {StepKind::algorithm, 1000.0 / 700}}));
}

TEST(Explanation, StepsMultiplyToTheWholeWhicheverRowsFailed) {
  std::mt19937 random(11);
  std::lognormal_distribution noise(0.0, 0.2);
  int explained = 0;
  for (int trial = 0; trial < 300; ++trial) {
    Results results = three_ratio_results();
    for (Row& row : results.rows) {
      for (double& sample : row.samples) sample *= noise(random);
      row.samples.resize(1 + random() % 12);
      row.launched[0].block = {random() % 2 == 0 ? 128 : 256};
      if (random() % 5 == 0) row.status = Status::failed;
    }
    const Explanation explanation = explain(all_rows(results), 2);
    if (explanation.steps.empty() || !explanation.whole) continue;
    ++explained;
    double product = 1;
    const Row* reached = explanation.as_written;
    for (const auto& [kind, from, to, ratio] : explanation.steps) {
      EXPECT_EQ(from, std::exchange(reached, to));
      EXPECT_TRUE(from->timed() && to->timed());
      const Interval interval = ratio.interval.value_or(Interval{ratio.value, ratio.value});
      EXPECT_TRUE(interval.low <= ratio.value && ratio.value <= interval.high);
      product *= ratio.value;
    }
    EXPECT_NEAR(product / explanation.whole->ratio.value, 1, 1e-12);
  }
  EXPECT_GT(explained, 100);
}

TEST(Explanation, WithoutATwinItUsesNativeInKokkossShapeOrSplitsNothing) {
  Results results = three_ratio_results();
  results.rows[5].status = Status::failed;
  results.rows[3].launched[0].block = {1, 128};
  EXPECT_EQ(steps_of(results).front(), std::pair(StepKind::shape_and_abstraction, 5.0));
  EXPECT_THAT(evidence_of(results, 0).reading, testing::StartsWith("No two rows"));
  results.rows[0].launched[0].block = {128};
  EXPECT_EQ(steps_of(results).at(0), std::pair(StepKind::abstraction, 5000.0 / 900));
  EXPECT_EQ(steps_of(results).at(1), std::pair(StepKind::shape, 0.9));
}

TEST(Explanation, GoesThroughATwinThatBuildsItsOwnPolicy) {
  Results results = three_ratio_results();
  results.rows[3].launched[0].block = {16, 2};
  results.rows[5].block = {};
  results.rows[5].launched[0].block = {1, 256};
  EXPECT_EQ(steps_of(results), steps_of(three_ratio_results()));
  results.rows[5].launched[0].block = {32, 8};
  EXPECT_EQ(steps_of(results).front(), std::pair(StepKind::shape_and_abstraction, 5.0));
}

TEST(Evidence, ListsOnlyWhatDiffersAndClaimsNoMore) {
  Results results = three_ratio_results();
  EXPECT_THAT(evidence_of(results, 0).reading,
              testing::AllOf(HasSubstr("Both launch the same shape"), HasSubstr("unexplained")));
  results.rows[3].launched[0].block = {16, 2};
  results.rows[3].policy = results.rows[5].policy = "Kokkos::MDRangePolicy<>()";
  EXPECT_EQ(evidence_of(results, 0).reading,
            "Only the shape changes. Why is unexplained; run with --counters.");
  results.rows[5].policy = "Kokkos::TeamPolicy<>()";
  EXPECT_THAT(evidence_of(results, 0).reading, HasSubstr("MDRangePolicy to TeamPolicy"));

  results.rows[5].launched[0].block = {1, 256};
  results.rows[5].launched[0].registers = 40;
  EXPECT_THAT(evidence_of(results, 1).differences,
              ElementsAre(testing::FieldsAre("registers", "40", "16")));
  EXPECT_THAT(evidence_of(results, 1).reading, HasSubstr("Why is unexplained; run with"));
  results.rows[5].launched[0].occupancy = 0.5;
  EXPECT_THAT(evidence_of(results, 1).reading, HasSubstr("though it may be the occupancy"));
}

TEST(Evidence, ComesFromTheKernelThatTookLongestAndNotTheOneWithMostThreads) {
  Results results = three_ratio_results();
  results.rows[5].launched = {
      {.grid = {90000}, .block = {128}, .registers = 20, .name = "fill", .time_us = 100},
      {.grid = {1000}, .block = {256}, .registers = 40, .name = "solve", .time_us = 1100}};
  EXPECT_THAT(evidence_of(results, 1).differences,
              testing::Contains(testing::FieldsAre("registers", "40", "16")));
  EXPECT_THAT(render_explanations(results, Format::markdown), HasSubstr("is solve, with 92%"));
}

TEST(Explanation, AControlSplitsTheAbstractionAndEntersNoVerdict) {
  Results results = three_ratio_results();
  const auto verdicts_in = [&] { return nlohmann::json::parse(render_json(results))["verdicts"]; };
  const auto without_controls = verdicts_in();
  results.rows.push_back(timed_row(Impl::control, "tiled", {256}, 1020));
  results.rows.push_back(timed_row(Impl::control, "tuned", {512}, 1));
  EXPECT_EQ(verdicts_in(), without_controls);
  EXPECT_EQ(steps_of(results), steps_of(three_ratio_results()));
  const auto step = nlohmann::json::parse(render_explanations(results, Format::json))[1];
  EXPECT_NEAR(step["policy_ratio"].get<double>(), 1200.0 / 1020, 1e-5);
  EXPECT_NEAR(step["body_ratio"].get<double>(), 1.02, 1e-5);
}

TEST(Explanation, TakesABetterTileOfAReductionAsAStepOfItsOwn) {
  Results results = three_ratio_results();
  Row tiled = timed_row(Impl::kokkos, "mdrange-tiled", {512}, 2000);
  tiled.based_on = "mdrange";
  results.rows[3].twin = "";
  results.rows[3].policy = tiled.policy = "Kokkos::MDRangePolicy<>()";
  results.rows.push_back(tiled);
  EXPECT_THAT(steps_of(results), ElementsAre(std::pair(StepKind::shape, 2.5),
                                             std::pair(StepKind::own_algorithm, 2000.0 / 1200),
                                             std::pair(StepKind::abstraction, 1.2), testing::_));
  results.rows.back().based_on = "tiled";
  EXPECT_EQ(steps_of(results).front(), std::pair(StepKind::own_algorithm, 5000.0 / 1200));
}

TEST(Explanation, SaysWhenASmallChangeDoesNothing) {
  Results results = three_ratio_results();
  results.rows.push_back(timed_row(Impl::kokkos, "hinted", {256}, 1201));
  results.rows.back().based_on = "tiled";
  EXPECT_THAT(
      render_explanations(results, Format::markdown),
      testing::ContainsRegex("kokkos hinted 256 .* kokkos tiled 256 .*1.001 .* it does nothing"));
}

TEST(Explanation, GivesTheCauseOfWhatTuningLeavesAndOfTheHighestPairOfTwins) {
  Results results = three_ratio_results();
  results.rows[3].twin = "";
  EXPECT_THAT(render_explanations(results, Format::markdown),
              testing::AllOf(HasSubstr("twins: kokkos tiled 256 takes 1.20x the time of native "
                                       "textbook 256. Why is unexplained"),
                             testing::Not(HasSubstr("Left after tuning"))));
  scale(results.rows[6], 1.25);
  results.rows[0].counters.emplace();
  EXPECT_THAT(render_explanations(results, Format::markdown),
              HasSubstr("tuned 256. Why is unexplained; these rows could not be counted."));
  results.rows[6].launched[0].registers = 126;
  EXPECT_THAT(render_explanations(results, Format::markdown),
              testing::ContainsRegex("Left after tuning: [^\n]* Recorded: registers 126 "));
  results.rows[6].launched[0].count = 100;
  EXPECT_THAT(render_explanations(results, Format::markdown),
              HasSubstr("Left after tuning: kokkos tuned 512 takes 1.25x the time of native tuned "
                        "256. Cause: more launches in kokkos tuned 512"));
}

TEST(Explanation, NamesTheFeatureOfTheFastestCudaOnlyWhereKokkosStaysBehind) {
  Results results = three_ratio_results();
  results.rows[2].feature = "tensor cores";
  results.rows[2].way_back = "call the library";
  EXPECT_THAT(render_explanations(results, Format::markdown), testing::Not(HasSubstr("tensor")));
  scale(results.rows[6], 1.25);
  EXPECT_THAT(
      render_explanations(results, Format::markdown),
      HasSubstr("of native tuned 256. That uses tensor cores, for which Kokkos has no call. "
                "The fastest CUDA with no such feature takes 1.29x as long. The way back: call the "
                "library."));
  const auto record = nlohmann::json::parse(render_explanations(results, Format::json)).back();
  EXPECT_EQ(record["step"], "feature");
  EXPECT_EQ(record["reading"], "call the library");
}

TEST(Explanation, SplitsWhatIsLeftAfterTuningByItsControlRow) {
  Results results = three_ratio_results();
  scale(results.rows[6], 1.4);
  results.rows.push_back(timed_row(Impl::control, "tuned", {512}, 735));
  std::erase_if(results.rows, [](const Row& row) { return row.variant != "tuned"; });
  EXPECT_THAT(render_explanations(results, Format::markdown),
              HasSubstr("leaves 1.143 of that to the policy, and 1.050 to the body"));
}

TEST(Fixes, GiveThePolicyLineAndItsMeasuredGain) {
  Results results = three_ratio_results();
  results.rows[4].policy = "Policy({{x}, {y}}, {threads})";
  const auto records = nlohmann::json::parse(render_explanations(results, Format::json));
  ASSERT_EQ(records.size(), 6U);
  EXPECT_EQ(records[4]["policy"], "Policy({128, 1}, 128)");
  EXPECT_NEAR(records[4]["ratio"].get<double>(), 5000.0 / 990, 1e-6);
  EXPECT_EQ(records[5]["to"], "kokkos tuned 512");
}

TEST(Fixes, NoneIsOfferedWithinTheMargin) {
  Results results = three_ratio_results();
  results.rows[3].samples.assign(12, 606);
  EXPECT_THAT(render_explanations(results, Format::table), HasSubstr("No fix"));
}

TEST(Explanation, CpuTimesAreNeverSetAgainstNative) {
  Results results = three_ratio_results();
  for (Row& row : results.rows) row.backend = Backend::host;
  EXPECT_FALSE(explain(all_rows(results), 2).whole);
}

}  // namespace
}  // namespace study::test
