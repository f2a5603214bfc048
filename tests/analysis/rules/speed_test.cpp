#include "tests/support/rules.hpp"

namespace study::test {
namespace {

Speed speed_in(const Kernel& kernel) {
  return analysis_of({program_of({kernel})}).trace.programs[0].work.kernels[0].speed;
}

TEST(Speed, IsEstimatedUnlessTheKernelBeatsItsArrays) {
  const Speed speed = speed_in(with_code({}, {}, 0.5));
  EXPECT_EQ(speed.gbps, 1350);
  EXPECT_EQ(speed.ceiling_share, 0.5);
  EXPECT_FALSE(speed.is_measured || speed.bound);
  EXPECT_FALSE(speed_in(with_code({}, {}, 3)).gbps);
}

TEST(Speed, IsThatOfTheTracedRunIfTheProfilerHidesItsWaits) {
  Kernel faulting = with_code({}, {});
  faulting.counters = Counters{.time_us = 10, .dram_bytes = 2e7, .dram_busy = 0.7};
  EXPECT_EQ(speed_in(faulting).gbps, 20);
  EXPECT_EQ(speed_in(faulting).bound, Bound::latency);
}

TEST(Speed, IsMeasuredWithItsBound) {
  const auto with = [](const Counters& counters) {
    return speed_in(with_counters(with_code({}, {}), counters));
  };
  const Speed speed = with({.dram_bytes = 2e9, .f64_flops = 1e9, .dram_busy = 0.67});
  EXPECT_TRUE(speed.is_measured);
  EXPECT_EQ(speed.gbps, 2000);
  EXPECT_EQ(speed.gflops, 1000);
  EXPECT_EQ(speed.bound, Bound::memory);
  EXPECT_EQ(with({.f32_busy = 0.9}).bound, Bound::arithmetic);
  EXPECT_EQ(with({.atomics_busy = 0.9}).bound, Bound::atomics);
  EXPECT_EQ(with({.dram_busy = 0.1}).bound, Bound::latency);
}

}  // namespace
}  // namespace study::test
