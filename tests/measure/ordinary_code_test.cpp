// Workloads written as a team would have them already. They are in tests/programs/ordinary.
#include <map>

#include "bench/base/statistics.hpp"
#include "bench/base/text.hpp"
#include "bench/results/results_file.hpp"
#include "tests/support/harness.hpp"
#include "tests/support/shell.hpp"

namespace study::test {
namespace {

using testing::HasSubstr;

class OrdinaryCode : public InFolder {
 protected:
  std::vector<Row> run(const std::string& flags, int exit_code) const {
    const Finished finished = shell(fmt::format(
        "rm -f run.json; \"$ordinary\" --rounds 3 --cache warm --out run.json {}", flags));
    EXPECT_EQ(finished.code, exit_code) << finished.errors;
    return parse_results(read("run.json")).rows;
  }

  void expect_timed(const std::string& flags, std::size_t count) const {
    const auto rows = run(fmt::format("--impl kokkos --type f32,f64 {}", flags), 0);
    EXPECT_EQ(rows.size(), 2 * count);
    for (const Row& row : rows) EXPECT_EQ(row.samples.size(), 3U) << row_text(row) << row.reason;
  }

  // `reasons` are by variant.
  void expect_failed(const std::string& flags,
                     const std::map<std::string, std::string>& reasons) const {
    Names variants;
    for (const auto& [variant, reason] : reasons) variants.push_back(variant);
    const auto rows = run(fmt::format("{} --variant {}", flags, join(variants, ",")), 1);
    EXPECT_EQ(rows.size(), reasons.size());
    for (const Row& row : rows) {
      EXPECT_EQ(row.status, Status::failed) << row.variant;
      EXPECT_THAT(row.reason, HasSubstr(reasons.at(row.variant)));
    }
  }
};

TEST_F(OrdinaryCode, TheDefaultInstanceAndFencesAreTimed) {
  expect_timed("--kernel styles --size 1001", 3);
}

TEST_F(OrdinaryCode, OwnViewsWorkForOneStepAndForEvenAndOddCounts) {
  for (const int steps : {1, 2, 3})
    expect_timed(fmt::format("--kernel lattice --steps {}", steps), 3);
}

TEST_F(OrdinaryCode, AResultThatIsNotHandedBackFails) {
  expect_failed("--kernel lattice --impl kokkos", {{"keeps-result", "odd[0] is unwritten"}});
}

TEST_F(OrdinaryCode, AMinimumAndItsPlaceAreBothChecked) {
  expect_timed("--kernel time-step", 1);
  expect_failed("--kernel time-step --impl kokkos --size 900",
                {{"no-place", "place[0] is unwritten or -1 and should be 300"}});
}

TEST_F(OrdinaryCode, StructsComplexNumbersLongIntegersAndBytesPass) {
  expect_timed("--kernel particles", 1);
}

TEST_F(OrdinaryCode, OneWrongNumberInAnyOfThoseFails) {
  expect_failed("--kernel particles --impl kokkos",
                {{"position", "1 of 1001 elements: moved[1000] at byte 12 is 3 and should be 2.33"},
                 {"cell", "moved[1000] at byte 24 is 7 and should be -1000"},
                 {"phase", "phases[1000] at byte 4 is 1 and should be 0"},
                 {"key", "keys[1000] is 1152921504606847977 and should be 1152921504606847976"},
                 {"unwritten-byte", "1 of 1002 elements: inverted[256]"},
                 {"spare-byte", "inverted[1001] is 0 and should be unwritten"},
                 {"input", "changed its input 'shades'"}});
}

// A timer that missed the kernel would give a few microseconds. No memory moves 20 TB/s.
TEST_F(OrdinaryCode, OnTheGpuEveryStyleHasItsKernelInsideTheTimer) {
  if (!kokkos_build().variants_on_gpu) GTEST_SKIP() << "needs a GPU";
  const auto rows =
      run("--kernel styles --timer all --variant on-space,default-instance,fenced,on-stream,"
          "default-stream,per-thread,twice-fenced,graph,own-stream",
          0);
  EXPECT_EQ(rows.size(), 18U);
  for (const Row& row : rows) {
    ASSERT_TRUE(row.timed()) << row.variant << ": " << row.reason;
    EXPECT_GT(median(row.samples), row.cost.bytes / 20e6) << row.variant;
    EXPECT_FALSE(row.launched.empty()) << row.variant;
  }
}

TEST_F(OrdinaryCode, OnTheGpuABlockAboveItsLaunchBoundsIsSkippedWithThatCause) {
  SKIP_WITHOUT_GPU();
  const auto rows = run("--kernel styles --impl native --variant above-bounds,default-stream", 0);
  ASSERT_EQ(rows.size(), 2U);
  EXPECT_EQ(rows[0].status, Status::skipped);
  EXPECT_THAT(rows[0].reason, testing::HasSubstr("above the 128 that the kernel's LaunchBounds"));
  EXPECT_TRUE(rows[1].timed()) << rows[1].reason;
}

TEST_F(OrdinaryCode, OnTheGpuWorkThatTheTimerWouldMissFails) {
  SKIP_WITHOUT_GPU();
  const std::string reason = "a stream that the timer does not see";
  expect_failed("--kernel styles --impl native",
                {{"non-blocking", reason}, {"non-blocking-graph", reason}, {"unobserved", reason}});
}

}  // namespace
}  // namespace study::test
