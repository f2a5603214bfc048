#include "tests/support/rules.hpp"

namespace study::test {
namespace {

std::vector<FindingText> faults_of(const std::vector<RankTimes>& ranks) {
  return faults_among(findings_in(analysis_of({ranks_of(ranks)})));
}

TEST(Imbalance, NamesTheSlowestRankAndItsKernel) {
  // Whether the others wait in MPI, or simply end early.
  for (const double wait_us : {8e5, 0.0}) {
    const auto findings = faults_of({{6e5, wait_us}, {14e5}});
    ASSERT_THAT(mapped(findings, &FindingText::id), ElementsAre("imbalance"));
    EXPECT_EQ(findings[0].kernel, "flux");
    EXPECT_THAT(findings[0].evidence, HasSubstr("the slowest, rank 1,"));
    EXPECT_EQ(findings[0].saving_us, 4e5);
  }
}

TEST(Imbalance, NeedsATwentiethOfTheLoop) {
  EXPECT_THAT(faults_of({{1e6, 6e4}, {1.06e6}}), IsEmpty());
}

TEST(Imbalance, IsFoundInTheCondensedTraceOfALargeJob) {
  std::vector<RankTimes> ranks(200, {1e6, 5e5});
  ranks[137] = {1.5e6};
  Trace trace{.complete = true, .programs = {ranks_of(ranks)}};
  const auto whole = findings_in(analyse({"", trace}));
  condense(trace.programs[0]);
  const Trace saved = std::get<Trace>(parse_saved(trace_text(trace)));
  EXPECT_TRUE(saved.programs[0].is_condensed);
  EXPECT_EQ(mapped(findings_in(analyse({"", saved})), &FindingText::evidence),
            mapped(whole, &FindingText::evidence));
  EXPECT_THAT(whole.at(0).evidence, HasSubstr("rank 137"));
}

}  // namespace
}  // namespace study::test
