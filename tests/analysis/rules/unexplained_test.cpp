#include "tests/support/rules.hpp"

namespace study::test {
namespace {

TEST(Unexplained, IsALargeKernelNearNoLimitWithWhatIsKnownAndTheCommand) {
  const FindingText finding = found_in(with_code({.element_bytes = 8}, {}, 0.1)).at(0);
  EXPECT_EQ(finding.id, "unexplained");
  EXPECT_THAT(finding.evidence, HasSubstr("an estimated 270 GB/s, 10% of the ceiling"));
  EXPECT_THAT(finding.remedy, HasSubstr("study trace --counters"));
  EXPECT_FALSE(finding.saving_us);
}

TEST(Unexplained, EndsAtALimitThatCountersShow) {
  const Kernel kernel = with_code({.element_bytes = 8}, {}, 0.1);
  EXPECT_THAT(ids_in(with_counters(kernel, {.f64_busy = 0.9})), IsEmpty());
  EXPECT_THAT(found_in(with_counters(kernel, {.f64_busy = 0.27})).at(0).evidence,
              HasSubstr("the f64 units, at 30%"));
}

TEST(Unexplained, IncludesManySmallKernelsTogether) {
  std::vector<Kernel> kernels(50, with_code({.element_bytes = 8}, {}, 0.1));
  for (int number = 0; Kernel & kernel : kernels) kernel.name = std::to_string(++number);
  const auto findings = findings_in(analysis_of({program_of(kernels)}));
  ASSERT_EQ(findings.size(), 1U);
  EXPECT_THAT(findings[0].evidence, HasSubstr("50 kernels"));
}

TEST(Unexplained, IncludesAnIdleGpu) {
  Program program = program_of({at_the_ceiling()});
  program.work.activity.idle_us = 1e5;
  EXPECT_THAT(findings_in(analysis_of({program})).at(0).evidence,
              HasSubstr("no kernel runs for 100 ms (50%)"));
}

}  // namespace
}  // namespace study::test
