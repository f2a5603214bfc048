#include "tests/support/rules.hpp"

namespace study::test {
namespace {

TEST_F(OnARow, ThrottledNeedsAReasonAndALowClock) {
  Context context = gpu_context();
  context.device.clock_mhz = 2000;
  row.clocks_mhz.assign(12, 1500);
  EXPECT_THAT(diagnose(row, context), IsEmpty());
  row.throttle_reasons = {"power"};
  EXPECT_EQ(in_words(diagnose(row, context).at(0)).evidence, "it ran at 1500 of 2000 MHz (power)");
  row.clocks_mhz.assign(12, 1950);
  EXPECT_THAT(diagnose(row, context), IsEmpty());
}

}  // namespace
}  // namespace study::test
