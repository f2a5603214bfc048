#include "tests/support/rules.hpp"

namespace study::test {
namespace {

TEST(CopyInLoop, CostsNothingBesideTheKernels) {
  Operation copy = repeated(OperationKind::deep_copy, "halo", 0, 1e7);
  copy.gpu_us = 5e4;
  EXPECT_THAT(ids_of(analysis_of({with_loop(program_of({at_the_ceiling()}, {copy}), 100)})),
              IsEmpty());
}

TEST(CopyInLoop, IsFoundInARecordedTrace) {
  expect_only_in_heat("copy", "copy-in-loop", "plate (Cuda) -> saved plate (Host)'");
}

}  // namespace
}  // namespace study::test
