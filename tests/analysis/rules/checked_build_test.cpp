#include "bench/base/paths.hpp"
#include "tests/support/rules.hpp"

namespace study::test {
namespace {

TEST(CheckedBuild, IsAlwaysShownForWhatKokkosReports) {
  Program program = program_of({gpu_kernel("a", 1, 10)});
  EXPECT_THAT(ids_of(analysis_of({program})), IsEmpty());
  program.processes[0].kokkos_checks = {"KOKKOS_ENABLE_DEBUG_BOUNDS_CHECK"};
  EXPECT_THAT(ids_of(analysis_of({program})), ElementsAre("checked-build"));
}

TEST(CheckedBuild, HasItsLimitInTheManual) {
  EXPECT_THAT(read_file(STUDY_SOURCE "/docs/trace.md"), HasSubstr("only its bounds checks"));
}

}  // namespace
}  // namespace study::test
