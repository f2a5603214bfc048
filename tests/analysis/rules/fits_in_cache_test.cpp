#include "tests/support/rules.hpp"

namespace study::test {
namespace {

TEST_F(OnARow, FitsInCache) {
  row.footprint_bytes = 40e6;
  expect_only("fits-in-cache", "40.0 MB fits in the 50.0 MB L2");
  row.impl = Impl::host;
  row.backend = Backend::host;
  expect_none();
}

}  // namespace
}  // namespace study::test
