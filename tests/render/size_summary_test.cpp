#include <gmock/gmock.h>

#include "bench/render/overview.hpp"
#include "bench/render/render.hpp"
#include "tests/support/synthetic.hpp"

namespace study::test {
namespace {

using testing::ContainsRegex;
using testing::HasSubstr;
using testing::Not;

// Kokkos takes `ratio` times native's time, and native twice the vendor's.
void add_case(Results& results, const std::string& kernel, Index size, double ratio,
              double native_us = 1000) {
  for (Row row : {timed_row(Impl::native, "tuned", {256}, native_us),
                  timed_row(Impl::kokkos, "tuned", {256}, native_us * ratio),
                  timed_row(Impl::vendor, "cub", {}, native_us / 2)}) {
    row.of = {.kernel = kernel, .size = {size}};
    row.final_samples = row.samples;
    results.rows.push_back(row);
  }
}

Results survey() {
  Results results{.complete = true, .context = gpu_context()};
  add_case(results, "dot", 11, 1.0);
  add_case(results, "dot", 13, 1.5);
  add_case(results, "dot", 15, 1.1);
  add_case(results, "dot", 1, 9.0, 40);
  for (const Index size : {21, 23, 25}) add_case(results, "scan", size, 1.2);
  for (const Index size : {31, 33}) add_case(results, "copy", size, 7.0);
  return results;
}

TEST(OverSizes, GivesTheMedianAndTheWorstOfEachWorkloadAndOfAll) {
  const std::string table = render(survey(), Format::table, {});
  EXPECT_THAT(table, ContainsRegex("\ndot +best +3 +1.100 +1.500 +dot f32 13 +3\n"));
  EXPECT_THAT(table, ContainsRegex("\ndot +native / vendor +3 +2.000 +2.000 +dot f32 11\n"));
  EXPECT_THAT(table, ContainsRegex("\nall of these +best +6 +1.200 +1.500 +dot f32 13 +6\n"));
  EXPECT_THAT(table, HasSubstr("leaves out 1 case in which best native took 50 us or less"));
  EXPECT_THAT(table, Not(ContainsRegex("\ncopy +best")));
}

TEST(OverSizes, IsInAReportAndNotInARunOfOneSize) {
  const std::vector<ResultsFile> files{{"survey.json", survey()}};
  EXPECT_THAT(render_overview(gather(files), {}, Format::markdown, false),
              HasSubstr("| dot | best | 3 | 1.100 | 1.500 | dot f32 13 |"));
  EXPECT_THAT(render(three_ratio_results(), Format::table, {}), Not(HasSubstr("Over all sizes")));
}

}  // namespace
}  // namespace study::test
