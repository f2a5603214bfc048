#include "tests/support/rules.hpp"

namespace study::test {
namespace {

TEST(IdleThreads, OutnumberTheElementsThatTheKernelMoves) {
  Kernel kernel = with_code({.element_bytes = 8}, {}, 0.05, {.kind = PolicyKind::team});
  EXPECT_THAT(ids_in(kernel), ElementsAre("unexplained"));
  kernel.shapes[0].launch.grid = {1 << 19};
  const FindingText finding = found_in(kernel).at(0);
  EXPECT_EQ(finding.id, "idle-threads");
  EXPECT_THAT(finding.remedy, HasSubstr("ThreadVectorRange"));
}

TEST(IdleThreads, OfDivergentWarpsCountOnlyWhereInstructionsSetThePace) {
  Counters counters{.instructions = 1e6, .lane_instructions = 8e6, .issue_busy = 0.9};
  const Kernel kernel = with_code({.element_bytes = 4}, {}, 0.05);
  const FindingText finding = found_in(with_counters(kernel, counters)).at(0);
  EXPECT_THAT(finding.evidence, HasSubstr("8 of a warp's 32 threads"));
  EXPECT_NEAR(finding.saving_us.value_or(0), 7.5e4, 1);
  counters.issue_busy = 0.1;
  EXPECT_THAT(ids_in(with_counters(kernel, counters)), ElementsAre("unexplained"));
}

}  // namespace
}  // namespace study::test
