// Which two rows stand behind each stage. No time may enter that choice.
#include <gmock/gmock.h>

#include <random>

#include "bench/base/text.hpp"
#include "bench/plan/plan.hpp"
#include "bench/render/brief/brief.hpp"
#include "bench/render/render.hpp"
#include "bench/results/results_file.hpp"
#include "common/registry.hpp"
#include "tests/support/ports.hpp"

namespace study::test {
namespace {

using testing::HasSubstr;

Results published() { return read_results(STUDY_SOURCE "/results/h100-kokkos-5.0.2/all.json"); }

Names pairs_of(const Ports& ports, Stage stage) {
  return mapped(ports.stages.runs.front().at(stage), [](const auto& each) {
    return fmt::format("{}: {} / {}", each.first.kernel, row_text(*each.second.kokkos),
                       row_text(*each.second.native));
  });
}

TEST(Stages, HaveTheRatiosOfTheirTwoRows) {
  const Ports ports({ported({{"stencil", 5}})});
  const auto ratio = [&](Stage stage) {
    return ports.stages.runs.front().find(stage, ports.study.cases.front())->ratio.value;
  };
  EXPECT_THAT(mapped(all_stages, ratio), testing::ElementsAre(5, 5, testing::DoubleEq(1.2), 1,
                                                              testing::DoubleEq(5000.0 / 700)));
}

TEST(FaithfulPort, HasTheSameWorkOnBothSides) {
  const Ports ports({published()});
  EXPECT_THAT(pairs_of(ports, Stage::faithful_port),
              testing::IsSupersetOf({"deposit: kokkos range-parts / native textbook 256",
                                     "lookup: kokkos range-pool / native curand 256",
                                     "sort: kokkos sort-by-key / native thrust 256",
                                     "reduce2d: kokkos mdrange / native cub"}));
  EXPECT_THAT(pairs_of(ports, Stage::faithful_port),
              testing::Contains(HasSubstr("temporaries: kokkos range-uninitialised /")));
}

TEST(FaithfulPort, IsNotReplacedByTheTrapWhenItDidNotRun) {
  Results results = published();
  std::erase_if(results.rows, [](const Row& row) {
    return row.of.kernel != "deposit" || row.variant == "range-parts";
  });
  const Ports ports({results});
  EXPECT_THAT(pairs_of(ports, Stage::faithful_port), testing::IsEmpty());
  EXPECT_THAT(answers(ports.stages).front().sentence, HasSubstr("No faithful port was timed"));
}

TEST(FaithfulPort, StandsUnderARunsTable) {
  Results results = published();
  std::erase_if(results.rows, [](const Row& row) { return row.of.kernel != "deposit"; });
  EXPECT_THAT(render(results, Format::markdown),
              HasSubstr("The faithful port, range-parts, takes 1.0"));
  results = published();
  std::erase_if(results.rows, [](const Row& row) { return row.of.kernel != "scan"; });
  EXPECT_THAT(render(results, Format::markdown), HasSubstr("of its partner in CUDA, cub"));
}

TEST(FaithfulPort, OfEachWorkloadHasACudaPartnerThatDoesTheSame) {
  for (const RegisteredWorkload& workload : workloads()) {
    const auto port = std::ranges::find_if(workload.variants, [&](const RegisteredVariant& each) {
      return each.impl == Impl::kokkos && !each.debug_build &&
             (workload.faithful_port.empty() ? each.as_written
                                             : each.name == workload.faithful_port);
    });
    ASSERT_NE(port, workload.variants.end()) << workload.name;
    EXPECT_NE(port->partner + port->twin, "") << workload.name;
    EXPECT_NO_THROW(check_registration(workload));
  }
}

TEST(FaithfulPort, IsNotSetAgainstTheTextbookKernelWhenItsPartnerDidNotRun) {
  Results results = published();
  std::erase_if(results.rows,
                [](const Row& row) { return row.of.kernel != "sort" || row.variant == "thrust"; });
  EXPECT_THAT(pairs_of(Ports({results}), Stage::faithful_port), testing::IsEmpty());
}

TEST(BestCuda, HasItsFeaturesNamedInTheBriefOrIsSaidToLackThem) {
  EXPECT_THAT(answers(Ports({published()}).stages).at(2).remark,
              HasSubstr("the fastest CUDA uses tensor cores, grid-wide barriers"));
  EXPECT_THAT(answers(Ports({ported({{"stencil", 5}})}).stages).at(2).remark,
              HasSubstr("can be faster than any that was measured"));
}

TEST(FixedList, ChangesTheCudaTooWhereARuleChangesTheAlgorithm) {
  EXPECT_THAT(pairs_of(Ports({published()}), Stage::with_rules),
              testing::IsSupersetOf({"sort: kokkos bin-sort / native textbook 256",
                                     "lookup: kokkos range-counter / native textbook 256",
                                     "reduce2d: kokkos range / native cub"}));
}

TEST(FixedList, IsFollowedAtTheTextbookKernelsBlockEvenWhereItLoses) {
  const Ports ports({ported({{"stencil", 5}, {"stencil", 0.8}})});
  EXPECT_THAT(pairs_of(ports, Stage::with_rules),
              testing::Each("stencil: kokkos mdrange-tiled 256 / native textbook 256"));
}

TEST(FixedList, ChoosesTheSameRowsWhateverTheirTimes) {
  Results shuffled = published();
  std::mt19937 random(28);
  for (Row& row : shuffled.rows) {
    const double factor = std::uniform_real_distribution(0.1, 10.0)(random);
    for (double& sample : row.samples) sample *= factor;
  }
  const Ports before({published()});
  const Ports after({shuffled});
  for (const Stage stage : {Stage::faithful_port, Stage::with_rules})
    EXPECT_EQ(pairs_of(after, stage), pairs_of(before, stage));
}

}  // namespace
}  // namespace study::test
