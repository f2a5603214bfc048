#include <nlohmann/json.hpp>

#include "bench/measure/session.hpp"
#include "bench/results/suite/rates.hpp"
#include "tests/support/harness.hpp"
#include "tests/support/shell.hpp"

namespace study::test {
namespace {

using testing::HasSubstr;

GpuEvent kernel(const std::string& symbol, int blocks, double time_us) {
  return {0, time_us, symbol, {.grid = {blocks}, .block = {128}, .registers = 48}};
}

TEST(KernelTimes, JoinTheLaunchesOfOneKernelInOneShape) {
  Row row{.launched = {{.grid = {10}, .block = {128}, .registers = 42, .local_bytes = 64}}};
  adopt_events(row, {kernel("solve", 10, 30), kernel("library_fill", 9000, 2),
                     GpuEvent{.time_us = 1.5}, kernel("solve", 10, 32), kernel("solve", 1, 4)});
  ASSERT_EQ(row.launched.size(), 3U);
  const KernelLaunch& solve = *main_launch(row);
  EXPECT_EQ(solve.name, "solve");
  EXPECT_EQ(solve.count, 2);
  EXPECT_EQ(solve.time_us, 62);
  // The runtime's figures are exact, and the tracer's are not.
  EXPECT_EQ(solve.registers, 42);
  EXPECT_EQ(solve.local_bytes, 64);
  EXPECT_EQ(row.launched[1].name, "library_fill");
  EXPECT_EQ(kernel_us(row), 68);
  EXPECT_EQ(row.transfers, 1);
  EXPECT_EQ(row.transfer_us, 1.5);
}

TEST(KernelTimes, LeaveTheLoggedLaunchesIfNothingWasTraced) {
  Row row{.launched = {{.grid = {10}, .block = {128}}}};
  adopt_events(row, {});
  EXPECT_EQ(row.launched.size(), 1U);
  EXPECT_FALSE(kernel_us(row));
}

using KernelsOnTheGpu = InFolder;

TEST_F(KernelsOnTheGpu, AreNamedAndTimedInsideLibrariesTooAndSamplesHaveClocks) {
  SKIP_WITHOUT_GPU();
  const Finished run = study("--kernel matmul --size 256 --impl all --rounds 3 --out run.json");
  ASSERT_EQ(run.code, 0) << run.errors;
  const auto file = nlohmann::json::parse(read("run.json"));
  std::map<std::string, std::string> names;
  for (const auto& row : file["results"]) {
    if (row["status"] != "ok" || row["impl"] == "host") continue;
    EXPECT_EQ(row["clocks_mhz"].size(), 3U);
    EXPECT_GT(row["launched"].at(0)["time_us"], 0);
    names[row["impl"]] += row["launched"][0]["name"];
  }
  EXPECT_THAT(names["vendor"], HasSubstr("gemm"));
  EXPECT_THAT(names["kokkos"], HasSubstr("parallel_for"));
  EXPECT_THAT(names["control"], HasSubstr("plain"));
}

}  // namespace
}  // namespace study::test
