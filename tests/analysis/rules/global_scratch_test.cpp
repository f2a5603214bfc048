#include "tests/support/rules.hpp"

namespace study::test {
namespace {

TEST(GlobalScratch, IsFoundOnlyIfItFitsBesideTheTeamsSharedMemory) {
  Kernel kernel = with_code({.element_bytes = 8}, {}, 0.4, {.kind = PolicyKind::team});
  kernel.shapes[0].scratch_bytes = 40000;
  EXPECT_THAT(found_in(kernel).at(0).remedy, HasSubstr("team_scratch(0)"));
  kernel.shapes[0].launch.shared_bytes = 10000;
  EXPECT_THAT(ids_in(kernel), ElementsAre("unexplained"));
}

}  // namespace
}  // namespace study::test
