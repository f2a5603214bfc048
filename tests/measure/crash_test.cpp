// Variants that crash or hang, in real processes.
#include <nlohmann/json.hpp>

#include <map>

#include "bench/base/text.hpp"
#include "bench/results/results_file.hpp"
#include "tests/support/harness.hpp"
#include "tests/support/shell.hpp"

namespace study::test {
namespace {

using testing::HasSubstr;

class Crash : public InFolder {
 protected:
  Finished faulty(const std::string& flags) const {
    return shell(
        "\"$faulty\" --kernel starter --impl kokkos --rounds 3 --cache warm --out run.json " +
        flags);
  }

  // At each of two sizes, the named variant fails for that cause, and the sound one is timed.
  void expect_isolated(const std::string& variant, const std::string& cause,
                       const std::string& flags = "") const {
    const Finished run =
        faulty(fmt::format("--size 100,200 --variant range,{} {}", variant, flags));
    EXPECT_EQ(run.code, 1) << run.errors;
    const Results results = parse_results(read("run.json"));
    EXPECT_TRUE(results.complete);
    ASSERT_EQ(results.rows.size(), 4U);
    for (const Row& row : results.rows) {
      const bool guilty = row.variant == variant;
      EXPECT_EQ(row.status, guilty ? Status::failed : Status::ok) << row.reason;
      EXPECT_EQ(row.samples.size(), guilty ? 0U : 3U);
      EXPECT_THAT(row.reason, HasSubstr(guilty ? cause : ""));
    }
  }
};

TEST_F(Crash, ASegfaultFailsOnlyItsRow) { expect_isolated("segfault", "segmentation fault"); }

TEST_F(Crash, KokkosAbortKeepsItsMessage) { expect_isolated("aborts", "the mesh is inside out"); }

TEST_F(Crash, AnExitWithZeroIsNoSuccess) { expect_isolated("exits", "exit(0)"); }

TEST_F(Crash, AWildPointerInAKernelFailsOnlyItsRow) {
  expect_isolated("wild",
                  kokkos_build().variants_on_gpu ? "illegal memory access" : "segmentation fault");
}

TEST_F(Crash, AHangTimesOut) {
  if (kokkos_build().variants_on_gpu) GTEST_SKIP() << "hangs are tested on the host backend";
  expect_isolated("hangs", "timed out", "--timeout 1");
}

TEST_F(Crash, AllRoundsOfACaseComeFromOneProcess) {
  ASSERT_EQ(faulty("--size 100 --variant witness,late").code, 1);
  const Results results = parse_results(read("run.json"));
  EXPECT_THAT(results.rows.at(0).reason, HasSubstr("SIGABRT"));
  const Row& sound = results.rows.at(1);
  ASSERT_EQ(sound.samples.size(), 3U);
  const Names runs = split(trim(read("runs")), "\n");
  EXPECT_NE(runs.front(), runs.back());
  // One run verifies, two calibrate, and on a GPU one looks for missed work. Each sample warms up.
  const int first_runs = sound.backend == Backend::cuda ? 4 : 3;
  EXPECT_EQ(std::count(runs.begin(), runs.end(), runs.back()),
            first_runs + (3 + sound.retaken) * (1 + sound.iterations));
}

TEST_F(Crash, ACrashInTheReferenceFailsItsCase) {
  const Finished run =
      shell("\"$faulty\" --kernel fragile --impl kokkos --size 13,8 --rounds 2 --out run.json");
  EXPECT_EQ(run.code, 1);
  const Results results = parse_results(read("run.json"));
  EXPECT_THAT(results.rows.at(0).reason, HasSubstr("outside any variant"));
  EXPECT_TRUE(results.rows.at(1).timed());
}

TEST_F(Crash, AProblemWithNothingToVerifyIsRefused) {
  const Finished run = shell("\"$faulty\" --kernel fragile --size 7");
  EXPECT_EQ(run.code, 2);
  EXPECT_THAT(run.errors, HasSubstr("setup.expect()"));
}

TEST_F(Crash, WhatAVariantPrintsStaysOutOfTheData) {
  const Finished run = faulty("--size 100 --variant prints --format json");
  EXPECT_EQ(nlohmann::json::parse(run.out)["complete"], true);
  EXPECT_THAT(run.errors, HasSubstr("debugging"));
}

}  // namespace
}  // namespace study::test
