#include "tests/support/rules.hpp"

namespace study::test {
namespace {

std::vector<FindingText> of_copies(double gpu_us, double pageable_bytes,
                                   const char* version = "5.0.2") {
  Operation copy = repeated(OperationKind::deep_copy, "probes", 0, 1e7);
  copy.gpu_us = gpu_us;
  copy.pageable_bytes = pageable_bytes;
  return found_among({copy}, version);
}

TEST(PageableCopy, SavesDownToTheSpeedOfTheLink) {
  const auto findings = of_copies(1e5, 1e9);
  ASSERT_THAT(mapped(findings, &FindingText::id), ElementsAre("pageable-copy", "copy-in-loop"));
  EXPECT_NEAR(findings[0].saving_us.value_or(0) + findings[1].saving_us.value_or(0), 1e5, 1);
  EXPECT_NEAR(findings[0].saving_us.value_or(0), 1e5 - 1e9 / 54.4e3 - 1000, 1);
  EXPECT_THAT(findings[0].remedy, HasSubstr("SharedHostPinnedSpace"));
  EXPECT_THAT(of_copies(1e5, 1e9, "").at(0).remedy, HasSubstr("cudaMallocHost"));
}

TEST(PageableCopy, IsNotOneThatIsPinnedOrFastAlready) {
  EXPECT_EQ(of_copies(1e5, 0).at(0).id, "copy-in-loop");
  EXPECT_EQ(of_copies(2.2e4, 1e9).at(0).id, "copy-in-loop");
}

}  // namespace
}  // namespace study::test
