#include "bench/analysis/verdicts.hpp"

#include <gtest/gtest.h>

#include "bench/results/rates.hpp"
#include "tests/support/synthetic.hpp"

namespace study::test {
namespace {

std::vector<Verdict> verdicts_of(const Results& results) {
  return verdicts(rows_by_case(results).front(), 2);
}

TEST(Judge, NeedsTheWholeIntervalOnOneSide) {
  const auto outcome = [](double low, double high) {
    return judge({(low + high) / 2, Interval{low, high}}, 2);
  };
  EXPECT_EQ(outcome(0.985, 1.015), Outcome::equal);
  EXPECT_EQ(outcome(1.021, 1.5), Outcome::slower);
  EXPECT_EQ(outcome(0.5, 0.979), Outcome::faster);
  EXPECT_EQ(outcome(1.01, 1.03), Outcome::inconclusive);
  EXPECT_EQ(outcome(0.9, 1.1), Outcome::inconclusive);
  EXPECT_EQ(judge({3, std::nullopt}, 2), Outcome::inconclusive);
}

TEST(Verdicts, EachBasisTakesItsOwnPair) {
  const Results results = three_ratio_results();
  const auto found = verdicts_of(results);
  ASSERT_EQ(found.size(), 3U);
  EXPECT_DOUBLE_EQ(found[0].ratio.value, 5);
  EXPECT_DOUBLE_EQ(found[1].ratio.value, 1.2);
  // From the fresh rounds, not from the sweep that chose the winners.
  EXPECT_DOUBLE_EQ(found[2].ratio.value, 1);
  EXPECT_EQ(found[2].outcome, Outcome::equal);
}

TEST(Verdicts, AFailedRowNeverEntersARatio) {
  Results results = three_ratio_results();
  for (const int failed : {3, 5, 6}) results.rows[failed].status = Status::failed;
  const auto found = verdicts_of(results);
  ASSERT_EQ(found.size(), 1U);
  EXPECT_EQ(found[0].basis, Basis::like_for_like);
  EXPECT_EQ(found[0].subject->block, Block{128});
  EXPECT_DOUBLE_EQ(found[0].ratio.value, 1.1);
}

TEST(Verdicts, ACpuTimeIsNeverSetAgainstAGpuTime) {
  Results results = three_ratio_results();
  for (Row& row : results.rows) {
    if (row.impl == Impl::kokkos) row.backend = Backend::host;
  }
  EXPECT_TRUE(verdicts_of(results).empty());
  EXPECT_FALSE(ceiling_share(results.rows.back(), results.context));
}

TEST(Rates, AGigabyteIsAPowerOfTen) {
  const Row row = timed_row(Impl::native, "textbook", {256}, 1000);
  EXPECT_DOUBLE_EQ(gbps(row), 1000);
  EXPECT_EQ(ceiling_share(row, gpu_context()), 0.5);
}

}  // namespace
}  // namespace study::test
