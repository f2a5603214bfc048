// Every variant that this machine can run, against the reference.
#include <cstring>
#include <random>
#include <set>

#include "bench/base/text.hpp"
#include "bench/measure/trial.hpp"
#include "common/workloads/stencil.hpp"
#include "tests/support/harness.hpp"
#include "tests/support/options.hpp"

namespace study::test {
namespace {

using testing::HasSubstr;

// Each test runs once for each model, so that one which cannot run here shows as skipped.
class AllVariants : public testing::TestWithParam<Impl> {
 protected:
  void SetUp() override {
    if (const std::string& why = platform().why_not(GetParam()); !why.empty()) GTEST_SKIP() << why;
  }

  static std::string impls() {
    return GetParam() == Impl::native ? " --impl native,vendor,host"
                                      : " --impl kokkos,control,host";
  }

  static void expect_all_right(const std::string& flags);
};

INSTANTIATE_TEST_SUITE_P(, AllVariants, testing::Values(Impl::native, Impl::kokkos),
                         [](const auto& each) { return name_of(each.param); });

// No row may fail, and each variant that can run here must pass somewhere.
void AllVariants::expect_all_right(const std::string& flags) {
  const Results results = measure(flags + impls() + " --variant all --type all --verify-only");
  std::set<std::string> runnable;
  std::set<std::string> passed;
  for (const Row& row : results.rows) {
    EXPECT_NE(row.status, Status::failed)
        << case_text(row.of) << " " << row_text(row) << ": " << row.reason;
    const std::string name = fmt::format("{} {} {}", row.of.kernel, name_of(row.impl), row.variant);
    const bool machine_lacks_it = row.reason.starts_with("DeviceTransform needs CUB") ||
                                  (!row.feature.empty() && row.reason.starts_with("it needs "));
    // A control that is wrong is skipped and not failed, and many variants have none.
    if (row.impl == Impl::control) {
      EXPECT_THAT(row.reason,
                  testing::Not(testing::ContainsRegex("wrong result|wrote|changed its")))
          << case_text(row.of) << " " << row_text(row);
      continue;
    }
    if (platform().why_not(row.impl).empty() && row.variant != "none" && !machine_lacks_it)
      runnable.insert(name);
    if (row.status == Status::ok) passed.insert(name);
  }
  EXPECT_EQ(passed, runnable);
  EXPECT_GE(passed.size(), 2U);
}

std::string random_sizes(int rank, int longest) {
  std::mt19937 random(rank);
  Names sizes;
  for (int i = 0; i < 6; ++i) {
    Extents size(rank);
    for (Index& extent : size) extent = 1 + static_cast<Index>(random() % longest);
    sizes.push_back(size_text(size));
  }
  return join(sizes, ",");
}

TEST_P(AllVariants, EveryWorkloadAtTheSmallestSizes) {
  expect_all_right("--kernel all --size 1,2,3");
}

TEST_P(AllVariants, Streams) {
  const std::string streams = "--kernel vecadd,clear,copy,triad,dot,scan,histogram --size ";
  expect_all_right(streams + random_sizes(1, 5000));
  // A CPU team of two would pay a barrier for each pair of elements.
  expect_all_right(streams + "1000003 --block 1,256");
}

TEST_P(AllVariants, Stencil) {
  expect_all_right("--kernel stencil --size 4x1,32x2,1029x5,3x70001," + random_sizes(2, 200));
}

TEST_P(AllVariants, StencilOverEvenAndOddSteps) {
  expect_all_right("--kernel stencil --size 1x3,16x16,131x7 --steps 6");
  expect_all_right("--kernel stencil --size 1x3,16x16,131x7 --steps 7");
}

TEST_P(AllVariants, MatMul) {
  expect_all_right(
      "--kernel matmul --size 256x48x256,130x19x259,67x100x2,35x300x4,9x8x3,5x7x1,70001x2x5," +
      random_sizes(3, 70));
}

// Each shape of tile, with tiles that several blocks share along K, and the tall kernel.
TEST_P(AllVariants, ThinAndLongProducts) {
  expect_all_right(
      "--kernel matmul --size 3x1001x300,300x1001x7,131x777x29,27x515x131,129x1001x131,5001x20x3");
}

TEST_P(AllVariants, ScanPastItsWindowOfTiles) {
  expect_all_right("--kernel scan --size 2^22+3 --block 1,256");
}

TEST_P(AllVariants, Grids) {
  expect_all_right(
      "--kernel reduce2d,transpose --size "
      "1000003x1,2x1000003,68x132,128x64,64x301,301x37,65x131,40x1001,1001x5," +
      random_sizes(2, 200));
}

TEST_P(AllVariants, Grids3D) {
  expect_all_right("--kernel stencil3d,cg --size 16x4x4,67x5x9,8x1x5,8x7x1," + random_sizes(3, 20));
}

TEST_P(AllVariants, LatticeAndGas) {
  expect_all_right("--kernel lbm,minloc --size 67x5x9,1x1x37,2x33x1," + random_sizes(3, 20));
}

TEST_P(AllVariants, Particles) {
  expect_all_right("--kernel deposit --param per-cell=1,19 --size 1x1x37," + random_sizes(3, 9));
  expect_all_right("--kernel sort --param per-cell=1,300 --size 20011," + random_sizes(1, 3000));
}

TEST_P(AllVariants, Halos) {
  const std::string halo = "--kernel halo --param fields=1,7 ";
  expect_all_right(halo + "--param layers=1 --size " + random_sizes(3, 20));
  expect_all_right(halo + "--param layers=2,3 --size 3x3x41,19x4x7,5x33x3");
}

TEST_P(AllVariants, SmallSolvesOfAwkwardOrders) {
  expect_all_right("--kernel batched --param order=1,3,5,8,9,17,32 --size 1,67");
}

TEST_P(AllVariants, LookUpsAndTemporaries) {
  expect_all_right("--kernel lookup --param nuclides=3,64 --size 1009");
  expect_all_right("--kernel temporaries --size " + random_sizes(1, 5000));
}

TEST_P(AllVariants, WorkloadsThatKeepStateAreRightWhenRepeated) {
  expect_all_right("--kernel lbm,minloc,deposit,sort,halo,temporaries --size 13 --steps 3");
}

TEST(SingleVariants, AParameterThatAWorkloadCannotTakeIsRefusedWithItsRange) {
  EXPECT_THAT(refusal([] { measure("--kernel batched --size 5 --param order=33"); }),
              HasSubstr("order must be from 1 to 32"));
  EXPECT_THAT(refusal([] { measure("--kernel halo --size 9x3x9 --param layers=4"); }),
              HasSubstr("layers must be from 1 to 3"));
}

TEST_P(AllVariants, Sparse) {
  expect_all_right("--kernel spmv --size 70001," + random_sizes(1, 3000));
}

TEST_P(AllVariants, SparseAtAMillionAndThree) {
  expect_all_right("--kernel spmv --size 1000003 --block 1,8x4");
}

TEST(SingleVariants, OneThatAnalysesItsInputCanRunFirst) {
  const Row row =
      measure("--kernel spmv --size 5000 --impl kokkos --variant tuned --verify-only").rows.at(0);
  EXPECT_EQ(row.status, Status::ok) << row.reason;
}

TEST_P(AllVariants, Launches) { expect_all_right("--kernel launch --size 100"); }

TEST_P(AllVariants, LargeAndOddTeamsOnAReductionAreRightOrSkipped) {
  const Results results =
      measure("--kernel dot,reduce2d,scan --size 1001 --block 96,1024,2048 --verify-only --impl " +
              name_of(GetParam()));
  for (const Row& row : results.rows) {
    EXPECT_NE(row.status, Status::failed)
        << row.of.kernel << " " << row_text(row) << ": " << row.reason;
    if (row.variant == "team" && row.block.x == 2048) {
      EXPECT_EQ(row.status, Status::skipped);
    }
  }
}

// By the kernel's own time a sample would have the most iterations, 50 in 5 ms, each with a flush.
// A CPU takes over 0.1 ms to flush a large cache, so a sample that counts the flush has fewer.
TEST(SingleVariants, ATinyKernelWithACacheFlushGetsFewIterations) {
  if (platform().host->info().cache_bytes < (16 << 20)) GTEST_SKIP() << "the cache is too small";
  const Row row = measure("--kernel copy --size 1 --impl host --cache cold").rows.at(0);
  EXPECT_EQ(row.samples.size(), 12U);
  EXPECT_LT(row.iterations, 50);
}

TEST_P(AllVariants, OddBlocksAreRightOrSkippedWithAReason) {
  const Results results = measure(
      "--kernel all --size 19 --variant all --verify-only --block "
      "1,3,96,1024,2048,5x7,32x32,3x2x2,auto" +
      impls());
  int skipped = 0;
  for (const Row& row : results.rows) {
    EXPECT_NE(row.status, Status::failed)
        << row.of.kernel << " " << row_text(row) << ": " << row.reason;
    EXPECT_EQ(row.reason.empty(), row.status == Status::ok);
    if (row.status == Status::skipped && row.impl == GetParam()) ++skipped;
  }
  EXPECT_GT(skipped, 0);
}

TEST(SingleVariants, ARedundantWalkIsSkippedOnALargeGrid) {
  const Row row = measure("--impl kokkos --variant redundant --size 1024 --verify-only").rows.at(0);
  EXPECT_EQ(row.status, Status::skipped);
  EXPECT_THAT(row.reason, HasSubstr("too long"));
}

// The first column holds 300 and the last 0, so the steady state is the straight line between them.
TEST_P(AllVariants, StencilReachesTheKnownAnswer) {
  const auto [selection, settings] = to_options({{"size", "16x16"},
                                                 {"steps", "5000"},
                                                 {"impl", name_of(GetParam()) + ",host"},
                                                 {"variant", "all"},
                                                 {"block", "1"}});
  PlannedCase planned = make_plan({selection}, platform(), platform().main().info(), 1).at(0);
  const Index pitch = planned.buffers.at(0).count / 16;
  std::vector<float> grid(16 * pitch);
  for (Index y = 0; y < 16; ++y) grid[y * pitch] = 300;
  planned.buffers[0].fill = [grid](void* data) {
    std::memcpy(data, grid.data(), grid.size() * sizeof(float));
  };
  const Reference reference = solve_reference(planned, *platform().host);

  int checked = 0;
  for (auto& configuration : planned.configurations) {
    if (configuration.variant == nullptr || configuration.row.impl == Impl::control) continue;
    Buffers buffers(planned, reference, platform().device(configuration.row.backend), settings);
    Trial(configuration, buffers, configuration.row, 0).verify(false);
    ASSERT_EQ(configuration.row.status, Status::ok)
        << row_text(configuration.row) << ": " << configuration.row.reason;
    const auto& problem = *static_cast<const Stencil<float>*>(buffers.problem().steps[0].get());
    buffers.device().copy(grid.data(), problem.result(), grid.size() * sizeof(float));
    for (Index cell = 0; cell < 256; ++cell) {
      const Index x = cell % 16;
      ASSERT_NEAR(grid[cell / 16 * pitch + x], 300 - 20 * x, 0.01) << row_text(configuration.row);
    }
    ++checked;
  }
  EXPECT_GE(checked, GetParam() == Impl::kokkos ? 9 : 6);
}

TEST(OnTheGpu, TheRealLaunchIsRecorded) {
  SKIP_WITHOUT_GPU();
  const Results results = measure(
      "--kernel vecadd --size 1000 --block 128 --variant textbook,team --steps 3 --verify-only");
  for (const Row& row : results.rows) {
    ASSERT_EQ(row.launched.size(), 1U) << row_text(row);
    EXPECT_EQ(row.launched[0].block.threads(), 128);
    EXPECT_EQ(row.launched[0].grid, Block{8});
    EXPECT_EQ(row.launched[0].count, 3);
    EXPECT_GT(row.launched[0].registers, 0);
  }
}

TEST(OnTheGpu, EveryMemoryAndTimerIsTimed) {
  SKIP_WITHOUT_GPU();
  const Results results = measure(
      "--kernel vecadd --size 1e5 --block 128 --variant textbook,team --memory all --timer all "
      "--transfers --rounds 2");
  EXPECT_EQ(results.rows.size(), 20U);
  for (const Row& row : results.rows) {
    EXPECT_EQ(row.samples.size(), 2U) << row.reason;
    EXPECT_EQ(row.later_samples.size(), is_managed(row.of.memory) ? 2U : 0U);
    EXPECT_EQ(row.copy_in_samples.size(), row.of.memory == Memory::device ? 2U : 0U);
  }
}

}  // namespace
}  // namespace study::test
