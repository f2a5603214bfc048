#include "bench/plan/host_system.hpp"
#include "bench/plan/instances.hpp"
#include "bench/plan/plan.hpp"
#include "tests/support/harness.hpp"
#include "tests/support/options.hpp"
#include "tests/support/shell.hpp"

namespace study::test {
namespace {

constexpr Index mebibyte = 1 << 20;

Plan on_a_cpu_with(Index cache_bytes, const std::string& size) {
  FlagValues values{{"kernel", "all"}, {"impl", "kokkos"}};
  if (!size.empty()) values.emplace("size", size);
  return make_plan({to_options(values).selection}, {Backend::host}, {.cache_bytes = cache_bytes},
                   1);
}

TEST(BeyondCache, GrowsEachMemoryBoundCaseToFourTimesTheCacheAndNoFurtherThanItMust) {
  for (const Index cache : {32 * mebibyte, 105 * mebibyte, 768 * mebibyte}) {
    Index grown = 0;
    for (const PlannedCase& each : on_a_cpu_with(cache, " Beyond-Cache")) {
      SCOPED_TRACE(case_text(each.of));
      if (each.workload->ceiling == Ceiling::none || each.workload->compute_bound) {
        EXPECT_THAT(each.workload->host_sizes, testing::Contains(each.of.size));
        continue;
      }
      ++grown;
      const double times = each.configurations[0].row.footprint_bytes / static_cast<double>(cache);
      EXPECT_THAT(times, testing::AllOf(testing::Ge(4), testing::Lt(8.5)));
    }
    EXPECT_GE(grown, 18);
  }
}

TEST(BeyondCache, NeverShrinksADefault) {
  for (const PlannedCase& each : on_a_cpu_with(1024, "beyond-cache"))
    EXPECT_THAT(each.workload->host_sizes, testing::Contains(each.of.size));
}

TEST(BeyondCache, StopsWhereAProblemTakesNoMoreOrItsBuffersDoNotGrow) {
  const auto size_for = [](Index largest, Index most_elements) {
    RegisteredWorkload workload;
    workload.bind[0] = [=](study::Setup& setup) {
      if (setup.size[0] > largest) throw Unsupported("too large");
      setup.output<float>("out", std::min(setup.size[0], most_elements));
      return BoundProblem{};
    };
    return beyond_the_cache(workload, Type::f32, {{10}}, {.cache_bytes = mebibyte}).size;
  };
  EXPECT_EQ(size_for(100, 1 << 30), Extents{80});
  EXPECT_EQ(size_for(1 << 30, 20), Extents{20});
  EXPECT_EQ(size_for(5, 1 << 30), Extents{10});
}

TEST(BeyondCache, IsRefusedBesideOtherSizesAndIsKeptForARerun) {
  EXPECT_THAT(refusal([] { on_a_cpu_with(mebibyte, "beyond-cache,100"); }),
              testing::HasSubstr("beyond-cache or a list of sizes"));
  EXPECT_EQ(parsed<RunCommand>("--size beyond-cache").rerun, "study --size beyond-cache");
}

using CpuCache = InFolder;

TEST_F(CpuCache, IsTheSumOfTheLastLevelsThatTheThreadsCanUse) {
  // Four chiplets of two cores.
  ASSERT_EQ(shell(R"(for cpu in {0..7}; do
    mkdir -p cpu$cpu/cache/index{0,1} && cd cpu$cpu/cache
    echo 1024K >index0/size && echo $cpu >index0/shared_cpu_list
    echo 32768K >index1/size && echo $((cpu / 2 * 2))-$((cpu / 2 * 2 + 1)) >index1/shared_cpu_list
    cd ../..
  done)")
                .code,
            0);
  const auto mebibytes = [&](const std::vector<int>& given, int threads) {
    cpu_set_t processors;
    CPU_ZERO(&processors);
    for (const int processor : given) CPU_SET(processor, &processors);
    return last_level_cache_bytes(folder, processors, threads) / mebibyte;
  };
  EXPECT_EQ(mebibytes({0, 1, 2, 3, 4, 5, 6, 7}, 8), 128);
  EXPECT_EQ(mebibytes({0, 1, 2, 3, 4, 5, 6, 7}, 1), 32);
  EXPECT_EQ(mebibytes({2, 3}, 2), 32);
  EXPECT_EQ(mebibytes({1, 2}, 2), 64);
}

}  // namespace
}  // namespace study::test
