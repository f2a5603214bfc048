// The method of timing, against a device whose times follow a script.
#include <gmock/gmock.h>

#include <chrono>
#include <cmath>
#include <set>
#include <thread>

#include "bench/base/statistics.hpp"
#include "bench/measure/measure_case.hpp"

namespace study::test {
namespace {

using testing::DoubleNear;
using testing::Each;
using testing::HasSubstr;

// Poses as a GPU, with the host's memory. A visit is a verification or a sample.
class ScriptedDevice final : public Device {
 public:
  std::function<double(char variant)> script = [](char /*variant*/) { return 100; };
  std::function<double()> drain = [] { return 0; };
  std::function<ClockReading(char variant)> clock = [](char /*variant*/) { return ClockReading{}; };
  std::size_t offset = 0;  // of each allocation, within its first page
  char running = 0;
  std::string visits;  // the variants, in the order of their visits
  std::string events;  // what the variants add, and a bracket where the timer starts or stops

  Backend backend() const override { return Backend::cuda; }
  const DeviceInfo& info() const override { return host_->info(); }
  double free_bytes() const override { return 1e9; }
  Allocation allocate(std::size_t bytes, Memory /*memory*/) override {
    Allocation pages = allocate_on_host(offset + bytes);
    std::byte* start = pages.get() + offset;
    return {std::move(pages), start};
  }
  void copy(void* to, const void* from, std::size_t bytes) override {
    std::memcpy(to, from, bytes);
  }
  void fill(void* to, unsigned char byte, std::size_t bytes) override {
    std::memset(to, byte, bytes);
  }
  Mismatches compare(const Comparison& comparison) override { return host_->compare(comparison); }
  std::uint64_t checksum(const void* /*data*/, std::size_t /*bytes*/) override { return 0; }
  Observed observe(const Work& work) override { return host_->observe(work); }
  Work ceiling_work(Ceiling /*ceiling*/, std::size_t /*bytes*/) override { return {}; }
  double drain_us() override { return drain(); }
  ClockReading read_clock() override { return clock(running); }
  void pop_range() override { visits += running; }

  double time_us(const Work& work, Timer /*timer*/, Cache /*cache*/,
                 CUstream_st* /*stream*/) override {
    events += '[';
    work();
    events += ']';
    return script(running);
  }

 private:
  std::unique_ptr<Device> host_ = open_host();
};

struct WriteOne {
  using Value = float;
  float* one;

  explicit WriteOne(Setup& setup) : one(setup.output<float>("one", 1)) { setup.expect("one", {}); }

  template <class Real>
  void solve() const {
    *one = 1;
  }
};

class Method : public testing::Test {
 protected:
  static constexpr int rounds = 12;

  Method() {
    platform.host = open_host();
    platform.gpu.reset(device);
  }

  // One row for each letter: capitals are native variants, and the others vendor ones.
  std::vector<Row> measure(const std::string& variants, std::uint64_t seed = 1) {
    device->visits.clear();
    RegisteredWorkload workload;
    workload.bind[0] = detail::bind<WriteOne>;
    study::Setup setup({});
    workload.bind[0](setup);
    PlannedCase planned{of, &workload, {}, false, setup.buffers(), {}};
    std::vector<Row> rows;
    for (const char name : variants) {
      RegisteredVariant& variant = workload.variants.emplace_back();
      variant.prepare[0] = [this, name](const void* problem, const Launch& launch) -> Work {
        on_prepare(launch);
        buffer = static_cast<const WriteOne*>(problem)->one;
        return [this, name, launch, one = static_cast<const WriteOne*>(problem)->one] {
          on_run(launch);
          device->running = name;
          *one = 1;
        };
      };
      rows.push_back({.of = of,
                      .impl = name < 'a' ? Impl::native : Impl::vendor,
                      .variant = {name},
                      .backend = Backend::cuda,
                      .unfinished = true});
      planned.configurations.push_back({rows.back(), &variant, {}});
    }
    Settings settings;
    settings.rounds = rounds;
    RoundTimer timer(seed);
    measure_case(planned, platform, settings, timer, rows, [](double /*done*/) {});
    return rows;
  }

  Platform platform;
  ScriptedDevice* device = new ScriptedDevice;
  Case of{.kernel = "scripted"};
  const float* buffer = nullptr;
  std::function<void(const Launch&)> on_prepare = [](const Launch& /*launch*/) {};
  std::function<void(const Launch&)> on_run = on_prepare;
};

TEST_F(Method, EachRoundVisitsEveryRowOnceInANewOrder) {
  measure("ABCDEF");
  ASSERT_EQ(device->visits.size(), 6U * (1 + rounds));
  std::set<std::string> orders;
  for (int round = 1; round <= rounds; ++round) {
    std::string order = device->visits.substr(6 * round, 6);
    orders.insert(order);
    std::sort(order.begin(), order.end());
    EXPECT_EQ(order, "ABCDEF");
  }
  EXPECT_GE(orders.size(), 11U);
}

TEST_F(Method, TheOrderFollowsTheSeed) {
  const auto order = [this](int seed) { return measure("ABCD", seed), device->visits; };
  EXPECT_EQ(order(7), order(7));
  EXPECT_NE(order(7), order(8));
}

// Chi-squared with 5 degrees of freedom passes 20.5 once in a thousand.
TEST_F(Method, EveryOrderIsEquallyLikely) {
  std::map<std::string, int> seen;
  for (int seed = 0; seed < 20; ++seed) {
    measure("ABC", seed);
    for (int round = 1; round <= rounds; ++round) ++seen[device->visits.substr(3 * round, 3)];
  }
  ASSERT_EQ(seen.size(), 6U);
  double chi_squared = 0;
  for (const auto& [order, count] : seen) chi_squared += std::pow(count - 40, 2) / 40;
  EXPECT_LT(chi_squared, 20.5);
}

// The device slows by 1% at each visit, so by 27% over the rounds. Timing one row after the other
// would give a ratio 13% too high, and a fixed order 1% too high in every round.
TEST_F(Method, PairingCancelsDrift) {
  device->script = [this](char variant) {
    return (variant == 'B' ? 110 : 100) * std::pow(1.01, device->visits.size());
  };
  const auto rows = measure("AB");
  ASSERT_GT(rows[0].samples.back(), 1.2 * rows[0].samples.front());
  const auto interval =
      paired_ratio(rows[1].samples, rows[0].samples).interval.value_or(Interval{});
  EXPECT_NEAR(interval.low, 1.1 / 1.01, 1e-6);
  EXPECT_NEAR(interval.high, 1.1 * 1.01, 1e-6);
}

// B is lucky throughout the sweep, and no faster than the others afterwards.
TEST_F(Method, OnlyTheWinnersAreTimedAgainAndTheirLuckIsGone) {
  constexpr std::size_t sweep_visits = 5 * (1 + rounds);
  device->script = [this](char variant) {
    if (variant == 'B' && device->visits.size() < sweep_visits) return 80;
    return variant == 'a' ? 120 : 100;
  };
  const auto rows = measure("ABCab");
  EXPECT_THAT(rows[1].samples, Each(DoubleNear(80, 1e-6)));
  for (const Row& row : rows) {
    EXPECT_EQ(row.samples.size(), 12U);
    EXPECT_EQ(row.final_samples.size(), row.variant == "B" || row.variant == "b" ? 12U : 0U);
    EXPECT_THAT(row.final_samples, Each(DoubleNear(100, 1e-6)));
  }
  const std::string again = device->visits.substr(sweep_visits);
  EXPECT_THAT(again, testing::MatchesRegex("(Bb|bB){12}"));
  EXPECT_THAT(again, testing::ContainsRegex("BB|bb"));
}

TEST_F(Method, ASampleLeavesOutTheRunThatFollowsAnotherVariant) {
  std::size_t last_visit = 0;
  device->script = [&](char /*variant*/) {
    return std::exchange(last_visit, device->visits.size()) == device->visits.size() ? 100 : 900;
  };
  EXPECT_THAT(measure("AB")[0].samples,
              testing::AllOf(testing::SizeIs(12), Each(DoubleNear(100, 1e-6))));
}

// By the kernel's own microsecond a sample would be 50 runs, each with its flush of 2 ms.
TEST_F(Method, TheUntimedPartOfARunLimitsTheIterations) {
  device->script = [](char /*variant*/) {
    std::this_thread::sleep_for(std::chrono::milliseconds(2));
    return 1;
  };
  EXPECT_THAT(measure("A")[0].iterations, testing::AnyOf(1, 2));
}

// The GPU is slow during the seventh and eighth visits, with a reason or with only a low clock.
TEST_F(Method, AThrottledSampleIsTakenAgainAndLeavesNoTrace) {
  const auto is_slow = [this] { return device->visits.size() == 6 || device->visits.size() == 7; };
  device->script = [&](char /*variant*/) { return is_slow() ? 150 : 100; };
  for (const ClockReading& slow : {ClockReading{1980, {"power cap"}}, ClockReading{1300}}) {
    device->clock = [&](char /*variant*/) { return is_slow() ? slow : ClockReading{1980}; };
    for (const Row& row : measure("AB")) {
      EXPECT_EQ(row.retaken, 1);
      EXPECT_THAT(row.samples,
                  testing::AllOf(testing::SizeIs(rounds), Each(DoubleNear(100, 1e-6))));
      EXPECT_EQ(row.clocks_mhz, std::vector(rounds, 1980));
      EXPECT_THAT(row.throttle_reasons, testing::IsEmpty());
    }
  }
}

TEST_F(Method, ARowThatIsAlwaysThrottledKeepsItsSamplesAndTheReason) {
  device->clock = [](char variant) {
    return variant == 'B' ? ClockReading{1500, {"power cap"}} : ClockReading{1980};
  };
  const auto rows = measure("AB");
  EXPECT_EQ(rows[0].retaken, 0);
  EXPECT_EQ(rows[1].retaken, 2);
  EXPECT_EQ(rows[1].clocks_mhz, std::vector(rounds, 1500));
  EXPECT_EQ(rows[1].throttle_reasons, Names{"power cap"});
}

TEST_F(Method, BeforePrecedesEveryRunAndAfterFollowsTheVerifiedOneOutsideTheTimer) {
  of.steps = 2;
  on_prepare = [this](const Launch& launch) {
    launch.before([this] { device->events += 'b'; });
    launch.after([this] { device->events += 'a'; });
  };
  on_run = [this](const Launch& /*launch*/) { device->events += 'w'; };
  EXPECT_TRUE(measure("A")[0].timed());
  EXPECT_THAT(device->events, testing::MatchesRegex(R"(bwwa(b\[ww\])+)"));
}

TEST_F(Method, WhatAVariantHoldsIsFreedWithItsCase) {
  const auto held = std::make_shared<int>();
  on_prepare = [&](const Launch& launch) {
    launch.before([held] {});
    launch.after([held] {});
  };
  EXPECT_TRUE(measure("A")[0].timed());
  EXPECT_EQ(held.use_count(), 1);
}

TEST_F(Method, OwnArraysAreNotPassedOffAsManagedMemory) {
  of.memory = Memory::managed_host;
  on_prepare = [](const Launch& launch) { launch.before([] {}); };
  const Row row = measure("A")[0];
  EXPECT_EQ(row.status, Status::skipped);
  EXPECT_THAT(row.reason, HasSubstr("--memory"));
}

TEST_F(Method, ASmallBufferHasOnePlaceInAPageWhereverItsAllocationStarts) {
  for (const std::size_t offset : {0, 256, 512, 3584}) {
    device->offset = offset;
    EXPECT_TRUE(measure("A")[0].timed());
    EXPECT_EQ(reinterpret_cast<std::uintptr_t>(buffer) % 4096, 512U) << offset;
  }
}

TEST_F(Method, BeforeCannotBeCalledFromTheTimedWork) {
  on_run = [](const Launch& launch) { launch.before([] {}); };
  EXPECT_THAT(measure("A")[0].reason, HasSubstr("inside its work"));
}

TEST_F(Method, WorkThatAlwaysOutlastsTheTimerFailsButAFewLongWaitsDoNot) {
  int long_waits = 4;
  device->drain = [&] { return long_waits-- > 0 ? 500 : 0; };
  EXPECT_TRUE(measure("A")[0].timed());
  long_waits = 5;
  EXPECT_THAT(measure("A")[0].reason, HasSubstr("the timer does not see"));
}

}  // namespace
}  // namespace study::test
