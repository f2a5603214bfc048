#include "bench/plan/plan.hpp"

#include <random>

#include "bench/plan/memory_needs.hpp"
#include "tests/support/harness.hpp"
#include "tests/support/options.hpp"
#include "tests/support/synthetic.hpp"

namespace study::test {
namespace {

using testing::HasSubstr;

const KokkosBuild cuda_kokkos{"4.7.1", "Cuda", true, true};
const KokkosBuild host_kokkos{"5.2.2", "OpenMP", false, false};
const std::vector both{Impl::native, Impl::kokkos};

Plan gpu_plan(FlagValues values) {
  values.emplace("impl", "kokkos");
  return make_plan({to_options(values).selection}, {Backend::cuda}, gpu_context().device, 1);
}

TEST(Platform, WithoutAGpuKokkosRunsOnTheHost) {
  const auto choice = choose_platform({}, both, host_kokkos, "no driver");
  EXPECT_EQ(choice.backend, Backend::host);
  EXPECT_THAT(choice.why_not(Impl::native), HasSubstr("needs an NVIDIA GPU"));
  EXPECT_EQ(choice.why_not(Impl::kokkos), "");
}

TEST(Platform, AHostKokkosBesideAGpuIsSkippedWithAdvice) {
  const auto choice = choose_platform({}, both, host_kokkos, "");
  EXPECT_EQ(choice.backend, Backend::cuda);
  EXPECT_THAT(choice.why_not(Impl::kokkos), HasSubstr("Kokkos_ENABLE_CUDA"));
  EXPECT_EQ(choose_platform({}, {Impl::kokkos}, host_kokkos, "").backend, Backend::host);
}

TEST(Platform, WhatWasAskedForAndIsMissingIsExitThree) {
  const auto refused = [](const Settings& settings, const std::vector<Impl>& impls,
                          const KokkosBuild& kokkos, const char* no_gpu) {
    return refusal([&] { choose_platform(settings, impls, kokkos, no_gpu); }, ExitCode::no_device);
  };
  EXPECT_THAT(refused({.backend = Backend::cuda}, both, host_kokkos, "no driver"),
              HasSubstr("no driver"));
  EXPECT_THAT(refused({.device = 1}, both, host_kokkos, "no driver"), HasSubstr("no driver"));
  EXPECT_THAT(refused({.backend = Backend::cuda}, both, host_kokkos, ""), HasSubstr("Kokkos_ROOT"));
  EXPECT_THAT(refused({}, both, cuda_kokkos, "no driver"), HasSubstr("--backend host"));
  EXPECT_THAT(refused({}, {Impl::native}, host_kokkos, "no driver"),
              HasSubstr("needs an NVIDIA GPU"));
}

TEST(Platform, GivesCudaAndKokkosTheSameGpu) {
  using testing::FieldsAre;
  EXPECT_THAT(choose_gpu({.device = 2}, 4, nullptr), FieldsAre(2, 2));
  EXPECT_THAT(choose_gpu({}, 4, "3,1"), FieldsAre(3, 0));
  EXPECT_THAT(choose_gpu({.device = 1}, 4, "0, 2"), FieldsAre(2, 1));
  EXPECT_THAT(choose_gpu({.gpu_slot = 3}, 4, "3,2"), FieldsAre(2, 1));
}

TEST(Platform, RefusesAGpuThatIsNotVisible) {
  const auto refused = [](int device, const char* visible) {
    return refusal([&] { choose_gpu({.device = device}, 4, visible); }, ExitCode::no_device);
  };
  EXPECT_THAT(refused(4, nullptr), HasSubstr("--device 4: this machine has 4 GPUs"));
  EXPECT_THAT(refused(2, "3,1"), HasSubstr("--device 2: KOKKOS_VISIBLE_DEVICES has 2 GPUs"));
  for (const char* visible : {"0,4", "", "GPU-1a2b", "-1"})
    EXPECT_THAT(refused(0, visible), HasSubstr("KOKKOS_VISIBLE_DEVICES names '"));
}

TEST(Plan, DefaultsAreTheDocumentedOnes) {
  const Plan plan = gpu_plan({});
  ASSERT_EQ(plan.size(), 1U);
  EXPECT_EQ(case_text(plan[0].of), "stencil f32 16384x16384");
  EXPECT_EQ(plan[0].configurations[0].row.cost.bytes, 2147483648.0);
  for (const auto& each : plan[0].configurations)
    EXPECT_FALSE(each.variant->on_request) << each.row.variant;
}

TEST(Plan, OneNumberIsAGridsEdge) {
  EXPECT_EQ(gpu_plan({{"size", "9"}})[0].of.size, (Extents{9, 9}));
}

TEST(Plan, ByteCountsDoNotOverflow) {
  const auto bytes = [](const char* size, const char* type) {
    return gpu_plan({{"kernel", "vecadd"}, {"size", size}, {"type", type}})[0]
        .configurations[0]
        .row.cost.bytes;
  };
  EXPECT_EQ(bytes("2^30", "f64"), 25769803776.0);
  EXPECT_EQ(bytes("2^31+1", "f32"), 25769803788.0);
}

TEST(Plan, StreamCountsBytesAsBabelStreamDoes) {
  const Plan plan = gpu_plan({{"kernel", "copy,triad,dot"}, {"size", "2^30"}, {"type", "f64"}});
  EXPECT_EQ(plan.at(0).configurations[0].row.cost.bytes, 0x1p34);
  EXPECT_EQ(plan.at(1).configurations[0].row.cost.bytes, 3 * 0x1p33);
  EXPECT_EQ(plan.at(2).configurations[0].row.cost.bytes, 0x1p34);
}

TEST(Plan, EachInputIsACase) {
  EXPECT_EQ(gpu_plan({{"kernel", "spmv,histogram"}}).size(), 4U);
  EXPECT_EQ(gpu_plan({{"kernel", "histogram"}, {"input", "Skewed"}}).at(0).of.input, "skewed");
  EXPECT_THAT(refusal([] {
                gpu_plan({{"kernel", "spmv"}, {"input", "powerlaw"}});
              }),
              HasSubstr("'power-law'"));
  EXPECT_THAT(refusal([] {
                gpu_plan({{"kernel", "spmv"}, {"size", "1e9"}});
              }),
              HasSubstr("32 bits"));
}

TEST(Plan, IndexArraysAreNeverLeftUntouched) {
  const Plan plan = gpu_plan({{"kernel", "spmv"}, {"memory", "managed"}});
  EXPECT_FALSE(plan.at(0).runs_on(Backend::cuda));
  EXPECT_TRUE(plan.at(1).runs_on(Backend::cuda));
}

TEST(Plan, ImpossibleBlocksAreSkippedRows) {
  const Plan plan = gpu_plan({{"variant", "team"}, {"block", "2048,8x8"}});
  EXPECT_THAT(plan[0].configurations.at(0).row.reason, HasSubstr("at most 1024 threads"));
  EXPECT_THAT(plan[0].configurations.at(1).row.reason, HasSubstr("1-D blocks"));
}

TEST(Plan, RefusesWhatCannotBeRun) {
  EXPECT_THAT(refusal([] { gpu_plan({{"size", "2^40"}}); }), HasSubstr("overflows"));
  EXPECT_THAT(refusal([] { gpu_plan({{"size", "2x2x2"}}); }), HasSubstr("WIDTHxHEIGHT"));
  EXPECT_THAT(refusal([] { gpu_plan({{"variant", "tunde"}}); }), HasSubstr("did you mean 'tuned'"));
  EXPECT_THAT(refusal([] {
                gpu_plan({{"size", "1..2^20"},
                          {"block", "1..1024"},
                          {"memory", "all"},
                          {"timer", "all"},
                          {"type", "all"}});
              }),
              HasSubstr("limit of 10000"));
}

TEST(Memory, RefusalSaysWhatIsNeededAndWhatIsFree) {
  const Plan plan = gpu_plan({{"kernel", "vecadd"}, {"size", "1e9"}});
  EXPECT_NO_THROW(require_memory(plan, {.host = 20e9, .gpu = 20e9}));
  EXPECT_THAT(refusal([&] { require_memory(plan, {.host = 20e9, .gpu = 10e9}); }),
              HasSubstr("needs 16.0 GB of GPU memory, but 10.0 GB is free"));
  EXPECT_THAT(refusal([&] { require_memory(plan, {.host = 10e9, .gpu = 20e9}); }),
              HasSubstr("needs 12.0 GB of host memory"));
}

TEST(Memory, ManagedMayTakeHalfOfWhatIsFree) {
  const Plan plan = gpu_plan({{"kernel", "vecadd"}, {"size", "1e9"}, {"memory", "managed"}});
  EXPECT_EQ(plan.size(), 3U);
  EXPECT_NO_THROW(require_memory(plan, {.host = 99e9, .gpu = 25e9}));
  EXPECT_THAT(refusal([&] { require_memory(plan, {.host = 99e9, .gpu = 23e9}); }),
              HasSubstr("managed"));
}

TEST(IndexArithmetic, CoversEveryItemWithNoBlockToSpare) {
  std::mt19937_64 random(5);
  for (int trial = 0; trial < 10000; ++trial) {
    const Index items = 1 + static_cast<Index>(random() >> (12 + random() % 52));
    const Index block = 1 + static_cast<Index>(random() % 1024);
    const Index covered = round_up(items, block);
    EXPECT_EQ(covered, ceil_div(items, block) * block);
    EXPECT_TRUE(covered >= items && covered - block < items) << items << " in " << block;
  }
}

}  // namespace
}  // namespace study::test
