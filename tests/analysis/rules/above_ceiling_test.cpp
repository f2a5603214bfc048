#include "tests/support/rules.hpp"

namespace study::test {
namespace {

TEST_F(OnARow, AboveCeiling) {
  row.samples.assign(12, 400);
  expect_only("above-ceiling", "125% of the copy ceiling");
  row.fuses_steps = true;
  EXPECT_THAT(found().at(0).remedy, HasSubstr("fused"));
  row.samples.assign(12, 490);
  expect_none();
}

}  // namespace
}  // namespace study::test
