#include <set>

#include "bench/base/lists.hpp"
#include "bench/plan/instances.hpp"
#include "bench/plan/plan.hpp"
#include "tests/support/harness.hpp"
#include "tests/support/options.hpp"
#include "tests/support/synthetic.hpp"

namespace study::test {
namespace {

using testing::HasSubstr;

Plan plan_of(FlagValues values, std::uint64_t seed = 1) {
  values.emplace("impl", "kokkos");
  return make_plan({to_options(values).selection}, {Backend::cuda}, gpu_context().device, seed);
}

Names cases_in(const Plan& plan) {
  return mapped(plan, [](const PlannedCase& each) { return case_text(each.of); });
}

const Cost& cost_of(const PlannedCase& planned) { return planned.configurations[0].row.cost; }

TEST(Survey, HasAHandfulOfSizesInBothTypesAndNoneIsDearerThanTheDefault) {
  for (const auto* workload : parse_workloads("all")) {
    SCOPED_TRACE(workload->name);
    const Plan usual = plan_of({{"kernel", workload->name}, {"type", "f64"}});
    std::map<decltype(Case::params), Cost> dearest_with;
    for (const PlannedCase& each : usual) {
      Cost& dearest = dearest_with[each.of.params];
      dearest = {std::max(dearest.bytes, cost_of(each).bytes),
                 std::max(dearest.flops, cost_of(each).flops)};
    }
    for (const std::uint64_t seed : {1, 2, 3}) {
      std::array<std::set<Extents>, 2> sizes;
      for (const auto& each : plan_of({{"kernel", workload->name}, {"size", "survey"}}, seed)) {
        sizes.at(static_cast<std::size_t>(each.of.type)).insert(each.of.size);
        const Cost dearest = dearest_with.at(each.of.params);
        EXPECT_LE(cost_of(each).bytes, dearest.bytes) << case_text(each.of);
        EXPECT_LE(cost_of(each).flops, dearest.flops) << case_text(each.of);
        EXPECT_GE(cost_of(each).bytes, dearest.bytes / 100) << case_text(each.of);
      }
      EXPECT_EQ(sizes[0], sizes[1]);
      EXPECT_THAT(sizes[0].size(), testing::AllOf(testing::Ge(4U), testing::Le(7U)));
    }
  }
}

TEST(Plan, CountsWholeOperationsWhereAProblemDeclaresAFraction) {
  // Order 4 declares 74 and two thirds.
  const Plan plan = plan_of({{"kernel", "batched"}, {"size", "1"}});
  EXPECT_EQ(cost_of(plan.at(0)).flops, 75);
}

TEST(Survey, HasOddRoundThinFlatAndLongShapesWithEverySeed) {
  const RegisteredWorkload& matmul = *to_options({{"kernel", "matmul"}}).selection.kernels[0];
  for (std::uint64_t seed = 0; seed < 50; ++seed) {
    const auto sizes = survey_sizes(matmul, matmul.gpu_sizes, seed);
    const auto has = [&](const auto& is_such) {
      return std::ranges::any_of(sizes,
                                 [&](auto& size) { return is_such(size[0], size[1], size[2]); });
    };
    EXPECT_TRUE(has([](Index m, Index k, Index n) { return m > 999 && m * k * n % 2 == 1; }));
    EXPECT_TRUE(has([](Index m, Index k, Index n) { return m % 16 + k % 16 + n % 16 == 24; }));
    EXPECT_TRUE(has([](Index m, Index k, Index n) { return m <= 40 && k > 999 && n > 999; }));
    EXPECT_TRUE(has([](Index m, Index k, Index n) { return m > 999 && k > 999 && n <= 40; }));
    EXPECT_TRUE(has([](Index m, Index k, Index n) { return m > 9999 && k <= 100 && n <= 100; }));
  }
}

TEST(Survey, DependsOnTheSeedAndNotOnTheOtherWorkloads) {
  const Names alone = cases_in(plan_of({{"kernel", "scan"}, {"size", "survey"}}));
  EXPECT_THAT(cases_in(plan_of({{"kernel", "dot,scan"}, {"size", " Survey "}})),
              testing::IsSupersetOf(alone));
  EXPECT_NE(cases_in(plan_of({{"kernel", "scan"}, {"size", "survey"}}, 2)), alone);
  EXPECT_EQ(plan_of({{"kernel", "scan"}, {"size", "survey"}, {"type", "f32"}}).size() * 2,
            alone.size());
}

TEST(Survey, FollowsTheCostOfAProblemThatHasOneTypeAndRefusesSomeSizes) {
  RegisteredWorkload cube;
  cube.name = "cube";
  cube.gpu_sizes = cube.host_sizes = {{1000}};
  cube.types = {Type::f64};
  cube.bind = {[](study::Setup&) -> BoundProblem { throw Unsupported("f64 only"); },
               [](study::Setup& setup) {
                 if (setup.size[0] < 100) throw Unsupported("too small");
                 setup.cost.bytes = std::pow(static_cast<double>(setup.size[0]), 3);
                 return BoundProblem{};
               }};
  EXPECT_EQ(survey_types(cube), std::vector{Type::f64});
  // The cube roots of the least and the largest share.
  for (const Extents& size : survey_sizes(cube, cube.gpu_sizes, 1))
    EXPECT_THAT(size[0], testing::AllOf(testing::Ge(330), testing::Le(845)));
}

TEST(Survey, OfTinyDefaultsHasNoEmptyExtent) {
  const RegisteredWorkload& matmul = *to_options({{"kernel", "matmul"}}).selection.kernels[0];
  for (const Extents& usual : {Extents{1, 1, 1}, Extents{2, 3, 1}, Extents{1, 900, 2}}) {
    for (const Extents& size : survey_sizes(matmul, {usual}, 1))
      EXPECT_THAT(size, testing::Each(testing::Ge(1)));
  }
}

TEST(Survey, IsRefusedBesideOtherSizesAndIsKeptForARerun) {
  EXPECT_THAT(refusal([] {
                plan_of({{"size", "survey,100"}});
              }),
              HasSubstr("survey or a list of sizes"));
  EXPECT_EQ(parsed<RunCommand>("--size survey").rerun, "study --size survey");
}

}  // namespace
}  // namespace study::test
