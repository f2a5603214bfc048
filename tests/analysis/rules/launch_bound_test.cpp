#include "tests/support/rules.hpp"

namespace study::test {
namespace {

TEST_F(OnARow, LaunchBound) {
  row.launched[0].count = 250;
  expect_only("launch-bound", "4.00 us a launch");
  row.launched[0].count = 100;
  expect_none();
}

TEST(LaunchBound, CountsOnlyShortLaunchesAfterShortPauses) {
  Kernel kernel = gpu_kernel("edge", 7000, 2e4);
  kernel.back_to_back = {{5, 20, 1000, 9e3}, {10, 1, 2000, 2e4}, {1, 50, 4000, 1e5}};
  const FindingText finding = found_in(kernel).at(0);
  EXPECT_THAT(finding.evidence, HasSubstr("1000 launches of 1 kernel"));
  EXPECT_EQ(finding.saving_us, 4000);
}

TEST(LaunchBound, IsNotFoundInARecordedGraphOfShortKernels) {
  const TraceAnalysis graph = recorded("tests/data/traces/graph");
  EXPECT_EQ(graph.judged[0].work.kernels.at(0).name, "a rather long label of a node");
  EXPECT_THAT(ids_of(graph), IsEmpty());
}

TEST(LaunchBound, IsFoundInARecordedTrace) {
  expect_only_in_heat("split-edges", "launch-bound", "launches of 1 kernel");
}

}  // namespace
}  // namespace study::test
