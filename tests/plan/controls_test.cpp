#include "bench/base/text.hpp"
#include "bench/measure/session.hpp"
#include "bench/plan/plan.hpp"
#include "bench/results/suite/rates.hpp"
#include "tests/support/harness.hpp"
#include "tests/support/options.hpp"
#include "tests/support/synthetic.hpp"

namespace study::test {
namespace {

using testing::ElementsAre;

Names controls_planned(FlagValues values) {
  values.emplace("impl", "control");
  Names names;
  for (const Row& row :
       lay_out(make_plan({to_options(values).selection}, {Backend::cuda}, gpu_context().device, 1)))
    names.push_back(row_text(row));
  return names;
}

TEST(Controls, AreThoseOfKokkosAsWrittenAndOfItsTwinAtTheTextbookBlock) {
  if (std::ranges::count(workloads().front().variants, Impl::native, &RegisteredVariant::impl) == 0)
    GTEST_SKIP() << "needs a build with nvcc";
  EXPECT_THAT(controls_planned({{"kernel", "triad"}}),
              ElementsAre("control range", "control team 256"));
}

TEST(Controls, OfANamedVariantFollowItsSweep) {
  EXPECT_THAT(controls_planned({{"kernel", "triad"}, {"variant", "team"}, {"block", "64,128"}}),
              ElementsAre("control team 64", "control team 128"));
}

TEST(ControlsOnTheGpu, LaunchTheShapeOfTheirPolicy) {
  SKIP_WITHOUT_GPU();
  const Results results = measure(
      "--kernel triad,stencil,stencil3d,matmul,spmv --size 67 --impl kokkos,control --variant all "
      "--verify-only");
  int compared = 0;
  for (const Row& control : results.rows) {
    if (control.impl != Impl::control) continue;
    for (const Row& row : results.rows) {
      if (row.impl != Impl::kokkos || row.of != control.of || row.variant != control.variant ||
          row.block != control.block || control.status != Status::ok)
        continue;
      EXPECT_EQ(main_launch(row)->grid, main_launch(control)->grid) << row_text(control);
      EXPECT_EQ(main_launch(row)->block, main_launch(control)->block) << row_text(control);
      ++compared;
    }
  }
  EXPECT_GT(compared, 30);
}

}  // namespace
}  // namespace study::test
