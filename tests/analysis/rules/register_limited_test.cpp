#include "tests/support/rules.hpp"

namespace study::test {
namespace {

const KernelLaunch fat{.grid = {9000}, .block = {256}, .registers = 200, .occupancy = 0.125};

TEST(RegisterLimited, HasNoEstimate) {
  const FindingText finding = found_in(shaped(fat)).at(0);
  EXPECT_EQ(finding.id, "register-limited");
  EXPECT_FALSE(finding.saving_us);
}

TEST(RegisterLimited, IsNotSaidOfAKernelThatArithmeticMayBound) {
  Kernel kernel = shaped(fat);
  kernel.instructions = Instructions{.f32 = 300, .accesses = 100, .computing_loops = 1};
  EXPECT_THAT(ids_in(kernel), ElementsAre("unexplained"));
  EXPECT_THAT(ids_in(with_counters(kernel, {.f32_busy = 0.2})), ElementsAre("register-limited"));
}

TEST_F(OnARow, RegisterLimitedEndsAsNearToALimitAsInATrace) {
  row.launched = {fat};
  for (const double share : {0.79, 0.81}) {
    row.samples.assign(12, 500 / share);
    const std::size_t expected = share < near_a_limit ? 1 : 0;
    EXPECT_EQ(found().size(), expected);
    EXPECT_EQ(found_in(shaped(fat, {}, share)).size(), expected);
  }
}

}  // namespace
}  // namespace study::test
