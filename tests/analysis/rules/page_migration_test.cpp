#include "tests/support/rules.hpp"

namespace study::test {
namespace {

Operation after_flux(OperationKind kind, const char* name, double gpu_us, double idle_us,
                     Index repeats = 99) {
  return {.kind = kind,
          .name = name,
          .after = "flux",
          .count = repeats + 1,
          .repeats = repeats,
          .bytes = 6e9,
          .host_us = idle_us,
          .gpu_us = gpu_us,
          .idle_us = idle_us};
}

TEST(PageMigration, TakesTheBlameFromTheKernelAndFromTheHostsPauses) {
  const auto findings = findings_in(
      analysis_of({program_of({with_code({.element_bytes = 8}, {}, 0.01)},
                              {after_flux(OperationKind::migration, to_the_gpu, 3e4, 0),
                               after_flux(OperationKind::migration, to_the_host, 3e4, 0),
                               after_flux(OperationKind::host_work, "", 0, 2e5)})}));
  ASSERT_THAT(mapped(findings, &FindingText::id), ElementsAre("page-migration"));
  EXPECT_EQ(findings[0].kernel, "flux");
  EXPECT_NEAR(findings[0].saving_us.value_or(0), 2.99e5, 1);
}

TEST(PageMigration, IsNotTheFirstTouch) {
  EXPECT_THAT(found_among({after_flux(OperationKind::migration, to_the_gpu, 3e4, 0, 0)}),
              IsEmpty());
}

}  // namespace
}  // namespace study::test
