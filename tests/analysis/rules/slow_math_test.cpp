#include "tests/support/rules.hpp"

namespace study::test {
namespace {

const ArrayUse floats{.element_bytes = 4};
const Instructions mixed{.f32 = 2, .f64 = 30, .conversions = 12, .accesses = 2};

TEST(SlowMath, IsF64OrPowInAKernelOfFloats) {
  EXPECT_THAT(found_in(with_code(floats, mixed)).at(0).remedy, HasSubstr("0.5f"));
  EXPECT_THAT(found_in(with_code(floats, {.f32 = 60, .powers = 1})).at(0).remedy,
              HasSubstr("whole powers as products"));
  EXPECT_THAT(ids_in(with_code({.element_bytes = 8}, {.f64 = 90, .powers = 1})),
              ElementsAre("unexplained"));
}

TEST(SlowMath, CostsNothingInAKernelThatWaitsForMemory) {
  EXPECT_THAT(ids_in(with_code(floats, mixed, 0.9)), IsEmpty());
  EXPECT_THAT(ids_in(with_counters(with_code(floats, mixed), {.f64_busy = 0.1})),
              ElementsAre("unexplained"));
}

}  // namespace
}  // namespace study::test
