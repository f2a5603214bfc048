// --counters: reading the profiler's log, and going on without one.
#include <random>

#include "bench/base/paths.hpp"
#include "bench/base/text.hpp"
#include "bench/measure/counter_log.hpp"
#include "bench/results/results_file.hpp"
#include "bench/trace/counters/profiler.hpp"
#include "tests/support/harness.hpp"
#include "tests/support/shell.hpp"

namespace study::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::Key;
using Values = std::map<std::string, std::string>;

constexpr auto time_metric = "gpu__time_duration.sum";
constexpr auto instructions_metric = "smsp__inst_executed.sum";
constexpr auto hits_metric = "lts__t_sector_hit_rate.pct";

std::string quoted_line(const Names& cells) { return "\"" + join(cells, "\",\"") + "\"\n"; }

std::string header() { return quoted_line(split("ID,Range,Kernel," + counted_metrics(), ",")); }

// A metric that is not given is 1.
std::string kernel_line(std::size_t row, double weight, const Values& values,
                        const std::string& name = "copy") {
  Names cells{"0", counted_range(row, weight), name};
  for (const std::string& metric : split(counted_metrics(), ","))
    cells.push_back(values.contains(metric) ? values.at(metric) : "1");
  return quoted_line(cells);
}

std::string recorded_log() { return read_file(STUDY_SOURCE "/tests/data/planted-h100.ncu.log"); }

TEST(CounterLog, AddsAmountsAndWeightsSharesByTime) {
  const auto rows = read_counter_log(
      "==PROF== Connected\n" + header() +
      kernel_line(
          4, 1, {{time_metric, "3,000"}, {instructions_metric, "1,000,000"}, {hits_metric, "10"}}) +
      kernel_line(4, 2, {{time_metric, "500"}, {instructions_metric, "50"}, {hits_metric, "90"}},
                  R"(solve<"a","b">(int, int))"));
  ASSERT_THAT(rows, ElementsAre(Key(4)));
  EXPECT_EQ(rows.at(4).launches, 3);
  EXPECT_EQ(rows.at(4).counters.time_us, 4);
  EXPECT_EQ(rows.at(4).counters.instructions, 1'000'100);
  EXPECT_DOUBLE_EQ(rows.at(4).counters.l2_hit_rate, 0.3);
}

TEST(CounterLog, LeavesOutAWholeRowIfOneOfItsKernelsLacksAMetric) {
  for (const char* value : {"n/a", "", "nan", "-1", "1e99", "12 inst"}) {
    EXPECT_THAT(read_counter_log(header() + kernel_line(1, 1, {}) + kernel_line(2, 1, {}) +
                                 kernel_line(1, 1, {{instructions_metric, value}})),
                ElementsAre(Key(2)))
        << value;
  }
}

// The sound kernel copies 2^24 packs of 16 bytes, with one load for each warp of 32 threads.
TEST(CounterLog, ReadsARecordedOne) {
  const Counters copy = read_counter_log(recorded_log()).at(0).counters;
  EXPECT_EQ(copy.loads, (1 << 24) / 32);
  EXPECT_NEAR(copy.dram_bytes / (32.0 * (1 << 24)), 1, 0.06);
  EXPECT_EQ(problem_in_counter_log(recorded_log()), "");
}

TEST(CounterLog, GivesOnlyValuesInRangeHoweverItIsDamaged) {
  const std::string whole = recorded_log();
  const Names pieces{"", "\"", ",", "\n", "-", "e9", "9999999", "\",\"", "study-counted "};
  std::mt19937 random(3);
  int read = 0;
  for (int trial = 0; trial < 200; ++trial) {
    std::string log = whole;
    for (int edit = 0; edit < 4; ++edit)
      log.replace(random() % log.size(), random() % 8, pieces[random() % pieces.size()]);
    for (const auto& [number, row] : read_counter_log(log)) {
      ++read;
      const Counters& counters = row.counters;
      EXPECT_TRUE(counters.time_us >= 0 && counters.instructions >= 0 && row.launches >= 1);
      for (const double share : {counters.l1_hit_rate, counters.achieved_occupancy,
                                 counters.dram_busy, counters.waiting_for_memory})
        EXPECT_TRUE(share >= 0 && share <= 1) << share;
    }
  }
  EXPECT_GT(read, 100);
}

TEST(CounterLog, NamesWhatWentWrong) {
  EXPECT_THAT(problem_in_counter_log("==ERROR== ERR_NVGPUCTRPERM - The user does not have"),
              HasSubstr("an administrator can allow that"));
  EXPECT_EQ(problem_in_counter_log("==PROF== x\n==ERROR== No such metric.\n==ERROR== More."),
            "Nsight Compute failed: No such metric.");
}

class WithoutCounters : public InFolder {
 protected:
  // What the run prints about them, with nothing but the folder bin on its PATH.
  std::string notice_of_run() const {
    const Finished run = shell(R"(chmod -f +x bin/ncu; PATH=$PWD/bin "$study" --kernel copy \
      --size 4096 --rounds 2 --counters --out run.json)");
    EXPECT_EQ(run.code, 0) << run.errors;
    const Results results = read_results(folder / "run.json");
    EXPECT_TRUE(results.complete);
    for (const Row& row : results.rows) EXPECT_FALSE(row.counters);
    return run.errors;
  }
};

TEST_F(WithoutCounters, ARunOnTheCpuSaysSoAndGoesOn) {
  if (why_no_gpu().empty()) GTEST_SKIP() << "needs a machine without a GPU";
  EXPECT_THAT(notice_of_run(), HasSubstr("going on without them, since this run is on the CPU"));
}

TEST_F(WithoutCounters, AMissingProfilerIsNamed) {
  SKIP_WITHOUT_GPU();
  EXPECT_THAT(notice_of_run(), HasSubstr("Nsight Compute's ncu is not on PATH"));
}

TEST_F(WithoutCounters, AMissingPermissionIsNamed) {
  SKIP_WITHOUT_GPU();
  write("bin/ncu", "#!/bin/sh\necho '==ERROR== ERR_NVGPUCTRPERM - no permission'\nexit 1\n");
  EXPECT_THAT(notice_of_run(), HasSubstr("may not read the GPU's counters"));
}

}  // namespace
}  // namespace study::test
