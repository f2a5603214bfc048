#include "tests/support/rules.hpp"

namespace study::test {
namespace {

Operation pauses_in(const std::string& region, double idle_us) {
  Operation pauses = repeated(OperationKind::host_work, "", idle_us);
  pauses.region = region;
  pauses.after = "a";
  pauses.host_us = idle_us;
  return pauses;
}

TEST(HostWork, IsAFindingForEachRegion) {
  const auto findings = found_among({pauses_in("output", 1e5), pauses_in("diagnostics", 2e5)});
  ASSERT_EQ(findings.size(), 2U);
  EXPECT_THAT(findings[0].evidence,
              AllOf(HasSubstr("the GPU is idle for 200 ms (50%)"), HasSubstr("'diagnostics'")));
  EXPECT_EQ(findings[0].saving_us, 2e5);
}

TEST(HostWork, IsFoundInARecordedTrace) {
  const auto findings = findings_in(recorded("tests/data/traces/host-work"));
  EXPECT_THAT(mapped(findings, &FindingText::evidence),
              ElementsAre(HasSubstr("50 times in the region 'diagnostics'")));
}

TEST(HostWork, NeedsATenthOfTheTime) { EXPECT_THAT(found_among({pauses_in("", 1e4)}), IsEmpty()); }

}  // namespace
}  // namespace study::test
