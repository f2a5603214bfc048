#include "tests/support/rules.hpp"

namespace study::test {
namespace {

TEST(HostResults, AreFoundInARecordedTrace) {
  expect_only_in_heat("host-result", "host-results", "the result of 'sum_heat' in time loop");
}

TEST(HostResults, IncludeACopyOfAFewValues) {
  const auto copies = [](double bytes) {
    return found_among({repeated(OperationKind::deep_copy, "cudaMemcpy", 2e4, bytes)}, "").at(0);
  };
  EXPECT_THAT(copies(1024).remedy, HasSubstr("leave the result on the GPU"));
  EXPECT_EQ(copies(1025).id, "copy-in-loop");
}

}  // namespace
}  // namespace study::test
