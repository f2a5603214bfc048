#include "tests/support/rules.hpp"

namespace study::test {
namespace {

TEST_F(OnARow, PartialWarp) {
  row.launched[0].block = {100};
  expect_only("partial-warp", "28 of 128 lanes");
  row.launched[0].block = {12, 8};
  expect_none();
}

TEST(PartialWarp, IsAProgramsFindingFromAQuarterOfTheLanes) {
  EXPECT_THAT(ids_in(shaped({.grid = {9000}, .block = {100}})), ElementsAre("unexplained"));
  EXPECT_EQ(found_in(shaped({.grid = {9000}, .block = {48}})).at(0).id, "partial-warp");
}

}  // namespace
}  // namespace study::test
