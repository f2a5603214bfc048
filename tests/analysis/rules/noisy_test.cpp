#include "tests/support/rules.hpp"

namespace study::test {
namespace {

TEST_F(OnARow, Noisy) {
  row.samples = {800, 900, 1000, 1100, 1200};
  expect_only("noisy", "20%");
  row.samples = {1000, 1000, 1001, 1002, 9000};
  expect_none();
}

}  // namespace
}  // namespace study::test
