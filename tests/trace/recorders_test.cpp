// The collector's bookkeeping, fed with scripted calls and GPU records. Times are microseconds.
#include <gmock/gmock.h>

#include <random>

#include "bench/trace/collector/allocations.hpp"
#include "tests/support/recording.hpp"

namespace study::test {
namespace {

class Recorded : public testing::Test, public Recorder {};

TEST_F(Recorded, KernelsKeepTheLabelAndRegionOfTheirLaunchWhenRecordsComeLate) {
  regions.open(at(1), "step");
  regions.open(at(1), "halo");
  const auto pack = launch("pack", 2);
  const auto other_thread = launch("io", 2, 2);
  regions.close(at(3));
  const auto solve = launch("solve", 4);
  ran(solve, 130, 150);
  ran(other_thread, 110, 135);
  ran(pack, 100, 120);
  const auto [activity, kernels, operations, regions_seen] = work();
  ASSERT_EQ(kernels.size(), 3U);
  EXPECT_EQ(std::tie(kernels[0].name, kernels[0].region, kernels[0].total_us),
            std::tuple("pack", "step/halo", 20));
  EXPECT_EQ(std::tie(kernels[1].name, kernels[1].region, kernels[1].total_us),
            std::tuple("io", "", 25));
  EXPECT_EQ(std::tie(kernels[2].name, kernels[2].region, kernels[2].total_us),
            std::tuple("solve", "step", 20));
  EXPECT_EQ(activity.kernel_us, 50);
}

TEST_F(Recorded, AFenceIsBlamedForThePauseButNotForTheHostsOwnWork) {
  ran(launch("a", 1), 10, 100);
  fence("safety", 2, 103);
  ran(launch("b", 153), 160, 200);
  const auto [activity, kernels, operations, regions_seen] = work();
  EXPECT_EQ(activity.idle_us, 60);
  ASSERT_EQ(operations.size(), 1U);
  EXPECT_EQ(operations[0].idle_us, 10);
  EXPECT_EQ(operations[0].host_us, 101);
}

TEST_F(Recorded, ACopyTakesTheBlameFromItsOwnFencesAndFromOneBesideIt) {
  ran(launch("a", 1), 10, 100);
  host.begin_deep_copy(at(2), "to", "from", 4096);
  fence("Kokkos::deep_copy: before", 2, 100);
  gpu.remember(++calls, host.submit_transfer(at(101)));
  gpu.add_transfer({calls, 7, 105 * us, 125 * us}, "to the host", 4096);
  host.end(at(130));
  fence("safety", 130, 131);
  ran(launch("b", 131), 135, 200);
  const auto [activity, kernels, operations, regions_seen] = work();
  EXPECT_EQ(activity.transfer_us, 20);
  const Operation& copy = operations.at(0);
  EXPECT_EQ(std::tie(copy.name, copy.bytes, copy.gpu_us, copy.idle_us),
            std::tuple("from -> to", 4096, 20, 15));
  EXPECT_EQ(operations.back().idle_us, 0);
}

TEST_F(Recorded, KernelsAreBackToBackOnlyWhenNothingComesBetween) {
  ran(launch("a", 1), 10, 12);
  ran(launch("a", 2), 15, 17);
  ran(launch("a", 3), 100, 102);
  fence("safety", 4, 103);
  ran(launch("a", 103), 105, 107);
  EXPECT_THAT(work().kernels[0].back_to_back, testing::ElementsAre(testing::FieldsAre(2, 5, 1, 5)));
}

TEST_F(Recorded, AGraphIsOneLaunch) {
  for (Nanoseconds start : {100, 132}) {
    gpu.remember(++calls, host.submit_graph(at(1), this));
    for (Nanoseconds node = 0; node < 10; ++node)
      ran(calls, start + 3 * node, start + 3 * node + 2);
  }
  EXPECT_EQ(work().kernels[0].launches, 20);
  EXPECT_THAT(work().kernels[0].back_to_back,
              testing::ElementsAre(testing::FieldsAre(50, 5, 1, 32)));
}

TEST_F(Recorded, AnEmptyAllocationTakesNoBlameFromAFence) {
  ran(launch("a", 1), 10, 100);
  fence("safety", 2, 103);
  host.note_allocation(at(103), "Kokkos::CudaSpace::TeamScratchMemory", 0, true);
  ran(launch("a", 103), 110, 200);
  ASSERT_EQ(work().operations.size(), 1U);
  EXPECT_EQ(work().operations[0].idle_us, 10);
}

TEST_F(Recorded, OnlyWhatComesAgainAfterAKernelRepeats) {
  for (int i = 0; i < 20; ++i) host.note_allocation(at(1), "field", 8, false);
  for (Nanoseconds step = 1; step <= 5; ++step) {
    ran(launch("a", step), 10 * step, 10 * step + 1);
    host.note_allocation(at(step), "temporary", 8, false);
  }
  EXPECT_EQ(work().operations.at(0).repeats, 0);
  EXPECT_EQ(work().operations.at(1).repeats, 4);
}

TEST_F(Recorded, TheCopyAndFenceThatMakeAViewArePartOfItsAllocation) {
  const auto copy = [&](Nanoseconds time) {
    host.begin_call(at(time), OperationKind::deep_copy, "cudaMemcpy", 0);
    host.end(at(time + 1));
  };
  host.note_allocation(at(1), "temporary", 8, true);
  copy(2);
  host.begin_fence(at(4), "SharedAllocationRecord<Kokkos::CudaSpace, void>: fence", 2);
  host.end(at(5));
  copy(6);
  const auto operations = work().operations;
  ASSERT_EQ(operations.size(), 3U);
  EXPECT_EQ(operations[1].kind, OperationKind::allocation);
  EXPECT_EQ(operations[2].kind, OperationKind::deep_copy);
  EXPECT_EQ(operations[2].count, 1);
}

TEST_F(Recorded, UnfinishedAndForgottenRecordsAreCountedAsDropped) {
  const auto forgotten = launch("a", 1);
  for (std::size_t i = 0; i < GpuRecorder::most_submissions; ++i) gpu.remember(++calls, {});
  ran(forgotten, 10, 20);
  ran(launch("a", 2), 0, 0);
  ran(launch("a", 3), 30, 40);
  EXPECT_EQ(ledger.process().dropped_records, 2);
  EXPECT_EQ(work().kernels[0].launches, 1);
}

TEST_F(Recorded, EndlessShapesStillCountInTheKernelsTime) {
  for (int i = 1; i <= 100; ++i)
    ran(launch("a", i), Nanoseconds{100} * i, Nanoseconds{100} * i + 10, {i});
  EXPECT_EQ(work().kernels[0].total_us, 1000);
  EXPECT_EQ(work().kernels[0].shapes.size(), GpuRecorder::most_shapes);
}

TEST_F(Recorded, BusyAndIdleTimeCoverEveryMomentOnceInAnyOrderOfRecords) {
  std::mt19937 random(13);
  std::vector<bool> is_busy(6000);
  std::size_t first = is_busy.size();
  std::size_t last = 0;
  for (int i = 0; i < 300; ++i) {
    const std::size_t start = 1 + random() % 5000;
    const std::size_t end = start + 1 + random() % 30;
    ran(launch("a", i), start, end);
    for (std::size_t moment = start; moment < end; ++moment) is_busy[moment] = true;
    first = std::min(first, start);
    last = std::max(last, end);
  }
  EXPECT_EQ(work().activity.kernel_us, std::count(is_busy.begin(), is_busy.end(), true));
  EXPECT_EQ(work().activity.working_us(), last - first);
}

TEST_F(Recorded, TheHostsWorkBeforeAFenceIsNotBlamedOnIt) {
  ran(launch("a", 1), 10, 100);
  regions.open(at(2), "diagnostics");
  regions.close(at(1000));
  fence("safety", 1000, 1002);
  ran(launch("a", 1002), 1010, 1100);
  const auto [activity, kernels, operations, seen] = work();
  ASSERT_EQ(operations.size(), 2U);
  EXPECT_EQ(std::tie(operations[0].name, operations[0].idle_us), std::tuple("safety", 10));
  EXPECT_EQ(std::tie(operations[1].kind, operations[1].region, operations[1].idle_us),
            std::tuple(OperationKind::host_work, "diagnostics", 900));
  EXPECT_THAT(seen, testing::ElementsAre(testing::FieldsAre("diagnostics", 1, 998, 0, 900)));
}

TEST_F(Recorded, ARegionIncludesThoseInsideItAndASectionNeedNotNest) {
  const RegionRecorder::Handle section{RegionRecorder::Source::kokkos_section, 1};
  regions.open(at(1), "solve", section);
  regions.open(at(2), "sweep");
  ran(launch("a", 3), 10, 30);
  regions.close(at(4, 2), section);
  regions.close(at(8));
  ran(launch("b", 9), 30, 35);
  EXPECT_THAT(work().regions, testing::ElementsAre(testing::FieldsAre("solve", 1, 3, 20, 0),
                                                   testing::FieldsAre("solve/sweep", 1, 6, 20, 0)));
}

TEST_F(Recorded, AKernelInAGraphHasTheLabelOfItsNode) {
  ledger.label_graph_kernel("symbol", "predict");
  ledger.label_graph_kernel("symbol", "predict");
  gpu.remember(++calls, host.submit_graph(at(1), this));
  ran(calls, 10, 20);
  EXPECT_EQ(work().kernels.at(0).name, "predict");
}

TEST_F(Recorded, NumbersThatComeBackKeepTheirLabelsApart) {
  for (Nanoseconds time = 1; time <= 50; ++time)
    ran(launch("stage " + std::to_string(time % 5), time), 10 * time, 10 * time + 5);
  EXPECT_EQ(work().kernels.size(), 5U);
}

TEST_F(Recorded, ARunHasSettledAfterManyLaunchesAndNotAfterOneLongPause) {
  constexpr Nanoseconds second = 1'000'000;
  launch("a", 1);
  launch("a", 60 * second);
  EXPECT_FALSE(ledger.has_settled());
  for (Nanoseconds step = 1; step <= 50; ++step) launch("a", 60 * second + step * second / 10);
  EXPECT_TRUE(ledger.has_settled());
}

TEST(ReachedBytes, CountEachAllocationOnceAndNothingOutsideThem) {
  Allocations allocations;
  allocations.add(0x10000, 100);
  allocations.add(0x20000, 2000);
  allocations.add(0x30000, 30000);
  allocations.remove(0x30000);
  const std::array<std::uint64_t, 5> words{0x10000 + 100, 0x20000, 0x20000 + 128, 0x30000, 42};
  allocations.label(0x20080, "density");
  const auto reached = allocations.reached_by(
      {.parameters = {reinterpret_cast<const char*>(words.data()), sizeof words}});
  ASSERT_EQ(reached.size(), 1U);
  EXPECT_EQ(reached[0].bytes, 2000U);
  EXPECT_EQ(reached[0].label, "density");
}

TEST_F(Recorded, MigrationsBelongToTheLaunchThatRanAndNotToTheOneThatWasQueued) {
  const auto first = launch("fill", 1);
  for (Nanoseconds step = 1; step <= 5; ++step)
    ran(launch("update", 1 + step), 1000 * step, 1000 * step + 500);
  ran(first, 100, 900);
  for (const Nanoseconds time : {200, 300, 1100, 1200, 2100})
    gpu.add_migration({time * us, (time + 10) * us, 4096, false});
  const auto operations = work().operations;
  const auto after = [&](const char* kernel) {
    return *std::ranges::find_if(operations, [&](const Operation& each) {
      return each.kind == OperationKind::migration && each.after == kernel;
    });
  };
  EXPECT_EQ(after("fill").repeats, 0);
  EXPECT_EQ(after("update").count, 2);
  EXPECT_EQ(after("update").bytes, 3 * 4096);
  EXPECT_EQ(after("update").name, to_the_gpu);
}

TEST_F(Recorded, ACopyKnowsItsPageableBytes) {
  for (const bool is_pageable : {true, false}) {
    host.begin_deep_copy(at(1), "host", "device", 1000);
    gpu.remember(++calls, host.submit_transfer(at(1)));
    host.end(at(2));
    gpu.add_transfer({calls, 7, 3 * us, 4 * us}, to_the_host, 1000, is_pageable);
  }
  const Operation copy = work().operations.at(0);
  EXPECT_EQ(copy.bytes, 2000);
  EXPECT_EQ(copy.pageable_bytes, 1000);
}

}  // namespace
}  // namespace study::test
