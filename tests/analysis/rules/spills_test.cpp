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

TEST(Spills, AreFoundInARecordedTrace) {
  expect_only_in_heat("spill", "spills", "256 B of local memory");
}

}  // namespace
}  // namespace study::test
