#include "tests/support/rules.hpp"

namespace study::test {
namespace {

TEST(CopyInLoop, IsFoundInARecordedTrace) {
  expect_only_in_heat("copy", "copy-in-loop", "plate (Cuda) -> saved plate (Host)'");
}

}  // namespace
}  // namespace study::test
