#include "tests/support/rules.hpp"

namespace study::test {
namespace {

TEST_F(OnARow, FewBlocks) {
  row.launched[0].grid = {9, 11};
  expect_only("few-blocks", "99 blocks for 100 multiprocessors");
  row.launched[0].grid = {10, 10};
  row.launched.push_back({.grid = {1}, .block = {1}});  // a reduction's last step
  expect_none();
}

TEST(FewBlocks, IsFoundInARecordedTrace) {
  expect_only_in_heat("few-blocks", "few-blocks", "32 blocks for 132 multiprocessors");
  EXPECT_FALSE(findings_in(heat("few-blocks")).at(0).saving_us);
}

}  // namespace
}  // namespace study::test
