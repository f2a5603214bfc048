// compare, and the two gates.
#include <random>

#include "bench/analysis/gates/gate.hpp"
#include "bench/render/render.hpp"
#include "bench/results/results_file.hpp"
#include "tests/support/gates.hpp"
#include "tests/support/shell.hpp"
#include "tests/support/synthetic.hpp"

namespace study::test {
namespace {

using testing::HasSubstr;

Gate gate_on(const Results& after, double limit, const Results& before = three_ratio_results()) {
  return slowdown_gate(compare_runs(before, after), limit);
}

TEST(Comparison, PutsTheLargestChangeFirstAndListsUnmatchedRows) {
  const Results before = three_ratio_results();
  Results after = before;
  scale(after.rows[1], 1.2);
  scale(after.rows[2], 0.5);
  after.rows[0].variant = "renamed";
  const RunComparison comparison = compare_runs(before, after);
  EXPECT_DOUBLE_EQ(comparison.changes.at(0).ratio.value, 0.5);
  EXPECT_DOUBLE_EQ(comparison.changes.at(1).ratio.value, 1.2);
  EXPECT_FALSE(is_real(comparison.changes.at(2).ratio));
  EXPECT_DOUBLE_EQ(comparison.verdict_changes.at(0).ratio.value, 2);
  EXPECT_THAT(comparison.unmatched,
              testing::ElementsAre(testing::FieldsAre(&before.rows[0], Presence::only_old),
                                   testing::FieldsAre(&after.rows[0], Presence::only_new)));
  EXPECT_THAT(comparison.warnings, testing::IsEmpty());
}

// Each row has an offset of its own in each run, which its rounds cannot show.
TEST(SlowdownGate, ToleratesTheSpreadBetweenRunsAndCatchesARealLoss) {
  std::mt19937 random(7);
  std::normal_distribution normal;
  const auto noisy_run = [&] {
    Results results = three_ratio_results();
    for (Row& row : results.rows) {
      scale(row, 1 + 0.006 * normal(random));
      for (double& sample : row.samples) sample *= 1 + 0.002 * normal(random);
    }
    return results;
  };
  for (int trial = 0; trial < 200; ++trial) {
    const Results before = noisy_run();
    Results after = noisy_run();
    EXPECT_TRUE(gate_on(after, 2, before).passed);
    scale(after.rows[random() % 7], 1.08);
    EXPECT_FALSE(gate_on(after, 2, before).passed);
  }
}

TEST(SlowdownGate, HoldsForTwoRealRunsOfOneBuild) {
  const Results first = read_results(STUDY_SOURCE "/tests/data/repeat-first.json");
  Results second = read_results(STUDY_SOURCE "/tests/data/repeat-second.json");
  EXPECT_TRUE(gate_on(second, 2, first).passed);
  EXPECT_TRUE(gate_on(first, 2, second).passed);
  for (Row& row : second.rows) {
    if (row.of.kernel == "stencil" && row.variant == "mdrange") scale(row, 1.045);
  }
  EXPECT_THAT(gate_on(second, 2, first), decides(false, HasSubstr("by 1 row:")));
}

TEST(SlowdownGate, AllowsMoreWhereTheHostSetsThePace) {
  Results after = three_ratio_results();
  scale(after.rows[1], 1.15);
  EXPECT_FALSE(gate_on(after, 2).passed);
  after.rows[1].launched[0].count = 200;
  EXPECT_TRUE(gate_on(after, 2).passed);
  scale(after.rows[2], 1.15);
  EXPECT_FALSE(gate_on(after, 2).passed) << "that excuses no other row of the case";
}

TEST(SlowdownGate, ASickGpuIsNotExcusedByItsOwnCeilings) {
  Results after = three_ratio_results();
  for (Row& row : after.rows) scale(row, 1.3);
  for (double& ceiling : after.context.ceilings_gbps) ceiling /= 1.3;
  EXPECT_FALSE(gate_on(after, 5).passed);
}

TEST(SlowdownGate, FailsOnANewFailureOrWithNothingToJudge) {
  Results after = three_ratio_results();
  after.rows[0].status = Status::failed;
  EXPECT_THAT(gate_on(after, 50), decides(false, HasSubstr("it failed")));
  for (Row& row : after.rows) row.of.kernel = "other";
  EXPECT_THAT(gate_on(after, 50), decides(false, HasSubstr("nothing to judge")));
}

TEST(OverheadGate, JudgesTheBestRatioOnly) {
  Results results = three_ratio_results();
  scale(results.rows[6], 1.06);
  EXPECT_TRUE(overhead_gate({&results}, 7).passed);
  EXPECT_THAT(overhead_gate({&results}, 5), decides(false, HasSubstr("1.060x slower")));
  results.rows[6].status = Status::failed;
  EXPECT_THAT(overhead_gate({&results}, 5), decides(false, HasSubstr("it failed")));
}

using Gates = InFolder;

TEST_F(Gates, AreExitFour) {
  Results results = three_ratio_results();
  write("old.json", render_json(results));
  scale(results.rows[6], 1.5);
  results.context.device.name = "Other GPU";
  write("new.json", render_json(results));
  EXPECT_THAT(study("compare old.json new.json"),
              testing::FieldsAre(0, HasSubstr("1.500"), HasSubstr("the GPUs differ")));
  EXPECT_EQ(study("compare old.json new.json --fail-above 5%").code, 4);
  EXPECT_EQ(study("compare new.json old.json --fail-above 5%").code, 4);
  EXPECT_EQ(study("compare new.json old.json --fail-above 5% --waive other-gpu").code, 0);
  EXPECT_EQ(study("explain new.json --max-overhead 5%").code, 4);
  EXPECT_EQ(study("report new.json --max-overhead 200").code, 0);
  const Finished no_ratio =
      study("--impl kokkos --size 64 --rounds 2 --max-overhead 5% --out run.json");
  EXPECT_THAT(no_ratio, testing::FieldsAre(4, HasSubstr("mdrange"), HasSubstr("nothing to judge")));
  EXPECT_TRUE(parse_results(read("run.json")).complete);
}

}  // namespace
}  // namespace study::test
