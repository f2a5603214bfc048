#include "tests/support/rules.hpp"

namespace study::test {
namespace {

TEST_F(OnARow, DebugBuild) {
  expect_none();
  row.debug_build = true;
  expect_only("debug-build", "-G");
  row.status = Status::failed;
  expect_none();
}

}  // namespace
}  // namespace study::test
