#include "tests/support/rules.hpp"

namespace study::test {
namespace {

TEST_F(OnARow, Spills) {
  row.launched[0].local_bytes = 48;
  expect_only("spills", "48 B of local memory");
  row.launched[0].local_bytes = 8;
  row.launched[0].registers = 255;
  expect_none();
}

TEST(Spills, CostNothingAtALimitOrInAFrameThatIsHardlyUsed) {
  const auto ids = [](Kernel kernel) {
    kernel.shapes[0].launch.local_bytes = 16;
    return ids_in(kernel);
  };
  const Kernel reloading = with_code({.element_bytes = 8}, {.local_loads = 4});
  EXPECT_THAT(ids(reloading), ElementsAre("spills"));
  EXPECT_THAT(ids(at_the_ceiling()), IsEmpty());
  EXPECT_THAT(ids(with_code({.element_bytes = 8}, {})), ElementsAre("unexplained"));
  EXPECT_THAT(ids(with_counters(reloading, {.fetched_bytes = 1e9, .spilled_bytes = 1e6})),
              ElementsAre("unexplained"));
}

TEST(Spills, AreFoundInARecordedTrace) {
  expect_only_in_heat("spill", "spills", "256 B of local memory");
}

}  // namespace
}  // namespace study::test
