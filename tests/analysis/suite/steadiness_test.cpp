#include <gmock/gmock.h>

#include <algorithm>

#include "bench/analysis/suite/caveats.hpp"
#include "bench/results/results_file.hpp"
#include "tests/support/saved_runs.hpp"
#include "tests/support/synthetic.hpp"

namespace study::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

Results with_noisy_rows(std::size_t noisy, std::size_t of, double microseconds = 1000) {
  Results results{.complete = true, .context = gpu_context()};
  results.rows.assign(of, timed_row(Impl::native, "textbook", {256}, microseconds));
  for (std::size_t i = 0; i < noisy; ++i)
    std::fill_n(results.rows[i].samples.begin(), 6, 1.2 * microseconds);
  return results;
}

TEST(UnsteadyGpu, ARealRunOnOneIsMarked) {
  EXPECT_THAT(caveats_of(read_results(STUDY_SOURCE "/tests/data/unsteady-h200.json")),
              ElementsAre(HasSubstr("UNSTEADY GPU: 22 of 48 long-running rows are noisy, and its "
                                    "ceilings range from 1197 to 4244 GB/s.")));
}

TEST(UnsteadyGpu, NoPublishedRunHasACaveat) {
  const auto files = results_files_in("results");
  for (const auto& path : files) EXPECT_THAT(caveats_of(read_results(path)), IsEmpty()) << path;
  EXPECT_GE(files.size(), 7U);
}

TEST(UnsteadyGpu, NeedsThreeNoisyRowsAndAFifthOfAll) {
  EXPECT_THAT(signs_of_an_unsteady_gpu(with_noisy_rows(3, 15)), ElementsAre(HasSubstr("3 of 15")));
  EXPECT_THAT(signs_of_an_unsteady_gpu(with_noisy_rows(3, 16)), IsEmpty());
  EXPECT_THAT(signs_of_an_unsteady_gpu(with_noisy_rows(2, 2)), IsEmpty());
}

TEST(UnsteadyGpu, IsNotBlamedForRowsThatAreNoisyAnywhere) {
  EXPECT_THAT(signs_of_an_unsteady_gpu(with_noisy_rows(5, 5, 20)), IsEmpty());
  Results launches = with_noisy_rows(5, 5);
  Results managed = launches;
  Results on_cpu = launches;
  for (Row& row : launches.rows) row.launched[0].count = 200;
  for (Row& row : managed.rows) row.of.memory = Memory::managed_host;
  for (Row& row : on_cpu.rows) row.backend = Backend::host;
  for (const Results& results : {launches, managed, on_cpu})
    EXPECT_THAT(signs_of_an_unsteady_gpu(results), IsEmpty());
}

TEST(UnsteadyGpu, ShowsInAnyShardsCeilings) {
  Results results = three_ratio_results();
  results.context.parts = {{.ceilings_gbps = {2000, 2000, 2000}}, {.ceilings_gbps = {2000, 0, 0}}};
  EXPECT_THAT(signs_of_an_unsteady_gpu(results), IsEmpty());
  results.context.parts[1].ceilings_gbps = {2000, 2100, 1000};
  EXPECT_THAT(signs_of_an_unsteady_gpu(results), ElementsAre(HasSubstr("1000 to 2100 GB/s")));
  results.context.backend = Backend::host;
  EXPECT_THAT(signs_of_an_unsteady_gpu(results), IsEmpty());
}

}  // namespace
}  // namespace study::test
