#include "tests/support/rules.hpp"

namespace study::test {
namespace {

const ArrayUse sum{.element_bytes = 8, .atomic = "total", .atomic_bytes = 8};

TEST(AtomicContention, IsFoundInTheCodeUnlessTheBlockSumsFirst) {
  const FindingText finding = found_in(with_code(sum, {}, 0.01, {.kind = PolicyKind::range})).at(0);
  EXPECT_EQ(finding.id, "atomic-contention");
  EXPECT_THAT(finding.evidence, HasSubstr("'total' of only 8 B"));
  EXPECT_THAT(finding.remedy, HasSubstr("parallel_reduce"));
  EXPECT_THAT(ids_in(with_code(sum, {.exchanges = 5})), ElementsAre("unexplained"));
  EXPECT_THAT(ids_in(with_code({.element_bytes = 8, .atomic_bytes = 1e8}, {})),
              ElementsAre("unexplained"));
}

TEST(AtomicContention, IsSettledByCounters) {
  const auto ids = [](double slice, double all) {
    return ids_in(
        with_counters(with_code(sum, {}), {.atomics = 1e6, .l2_busy = all, .atomics_busy = slice}));
  };
  EXPECT_THAT(ids(0.9, 0.05), ElementsAre("atomic-contention"));
  EXPECT_THAT(ids(0.9, 0.85), IsEmpty());
  EXPECT_THAT(ids(0.01, 0.05), ElementsAre("unexplained"));
}

}  // namespace
}  // namespace study::test
