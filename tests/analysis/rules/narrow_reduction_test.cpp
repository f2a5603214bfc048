#include "tests/support/rules.hpp"

namespace study::test {
namespace {

std::string remedy(Index doubles, Policy policy, const std::string& version, int registers = 32) {
  policy.kind = PolicyKind::mdrange;
  const KernelLaunch launch{{256}, {1, 256}, registers, 258 * doubles * 8};
  return found_in(shaped(launch, policy), version).at(0).remedy;
}

constexpr Policy left{.rank = 2, .order = Order::left};

TEST(NarrowReduction, IsFoundInARecordedTrace) {
  expect_only_in_heat("narrow-reduction", "narrow-reduction", "256 blocks of 256 threads");
}

TEST(NarrowReduction, AdvisesOnlyATileThatWillLaunch) {
  const auto is_flat = [](const char* why) {
    return AllOf(HasSubstr("flat RangePolicy"), HasSubstr(why), Not(HasSubstr("{")));
  };
  EXPECT_THAT(remedy(11, left, "5.0.2"), HasSubstr("{64, 8};"));
  EXPECT_THAT(remedy(12, left, "5.0.2"), is_flat("shared memory"));
  EXPECT_THAT(remedy(12, left, "5.1.1"), is_flat("shared memory"));
  EXPECT_THAT(remedy(12, left, "5.2.2"), HasSubstr("{64, 8};"));
  EXPECT_THAT(remedy(1, {.max_threads = 256}, "5.2.2"), is_flat("LaunchBounds"));
  EXPECT_THAT(remedy(1, left, "5.2.2", 129), is_flat("registers"));
}

TEST(NarrowReduction, AdvisesTheTileForItsRankAndOrder) {
  EXPECT_THAT(remedy(1, {.rank = 3, .order = Order::right}, "5.0.2"), HasSubstr("{4, 4, 32};"));
  EXPECT_THAT(remedy(1, {.rank = 4, .order = Order::left}, "5.0.2"), HasSubstr("{32, 4, 4, 1};"));
}

TEST(NarrowReduction, AdvisesAnUpgradeOnlyBeforeWideTilesCame) {
  EXPECT_THAT(remedy(1, left, "5.0.2"), HasSubstr("an upgrade to Kokkos 5.1 "));
  EXPECT_THAT(remedy(1, left, "5.1.0"), HasSubstr("no upgrade"));
}

}  // namespace
}  // namespace study::test
