#include "tests/support/rules.hpp"

namespace study::test {
namespace {

const ArrayUse rows{
    .element_bytes = 8, .sector_use = 0.25, .strided = "density", .stride_bytes = 256};
const Counters wasteful{
    .loads = 1e6, .fetched_bytes = 1024e6, .used_bytes = 256e6, .waiting_for_memory = 0.9};

TEST(StridedAccess, IsFoundInTheCodeUnlessTheKernelIsFastAnywayOrFarTooSlowForIt) {
  const FindingText finding = found_in(with_code(rows, {})).at(0);
  EXPECT_EQ(finding.id, "strided-access");
  EXPECT_THAT(finding.evidence, AllOf(HasSubstr("25%"), HasSubstr("256 B apart in 'density'")));
  EXPECT_NEAR(finding.saving_us.value_or(0), 8e4, 1);
  EXPECT_THAT(ids_in(with_code(rows, {}, 0.85)), IsEmpty());
  EXPECT_THAT(ids_in(with_code(rows, {}, 0.01)), ElementsAre("unexplained"));
}

TEST(StridedAccess, GivesNoStrideOfOneElementAsItsCause) {
  ArrayUse adjacent = rows;
  adjacent.stride_bytes = 8;
  EXPECT_THAT(found_in(with_code(adjacent, {})).at(0).evidence,
              AllOf(HasSubstr("25%"), Not(HasSubstr("apart"))));
}

TEST(StridedAccess, IsFoundByCountersButIsNoGather) {
  EXPECT_EQ(ids_in(with_counters(with_code({.element_bytes = 8}, {}), wasteful)).at(0),
            "strided-access");
  EXPECT_THAT(ids_in(with_counters(with_code({.element_bytes = 8}, {.gathers = 1}), wasteful)),
              ElementsAre("unexplained"));
}

TEST(StridedAccess, IsNotBlamedForWhatAGatherBesideItWastes) {
  const Counters mostly_gathered{
      .loads = 1e8, .fetched_bytes = 1024e8, .used_bytes = 256e8, .waiting_for_memory = 0.9};
  EXPECT_THAT(ids_in(with_counters(with_code(rows, {.gathers = 1}), mostly_gathered)),
              ElementsAre("unexplained"));
  EXPECT_EQ(ids_in(with_counters(with_code(rows, {.gathers = 1}), wasteful)).at(0),
            "strided-access");
}

TEST(StridedAccess, HasARemedyForEachModelPolicyAndVersion) {
  const auto remedy = [](const ArrayUse& arrays, Policy policy, const char* version) {
    return found_in(with_code(arrays, {}, 0.2, policy), version).at(0).remedy;
  };
  const Policy right{.kind = PolicyKind::mdrange, .rank = 3, .order = Order::right};
  EXPECT_THAT(remedy(rows, {}, ""), HasSubstr("threadIdx.x"));
  EXPECT_THAT(remedy(rows, {.kind = PolicyKind::range}, "5.0.2"), HasSubstr("LayoutLeft"));
  EXPECT_THAT(remedy(rows, right, "5.0.2"), HasSubstr("{1, 1, 256}"));
  EXPECT_THAT(remedy(rows, right, "5.2.2"), HasSubstr("use Iterate::Left"));
  ArrayUse structs = rows;
  structs.is_of_structs = true;
  EXPECT_THAT(remedy(structs, right, "5.2.2"), HasSubstr("a View of its own"));
}

}  // namespace
}  // namespace study::test
