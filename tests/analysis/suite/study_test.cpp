// What follows from several files together.
#include <gmock/gmock.h>

#include "bench/analysis/suite/headlines.hpp"
#include "bench/analysis/suite/portability.hpp"
#include "bench/base/text.hpp"
#include "tests/support/synthetic.hpp"

namespace study::test {
namespace {

using testing::DoubleEq;
using testing::ElementsAre;
using testing::HasSubstr;

std::vector<ResultsFile> copies(std::size_t count) {
  return {count, {"dir/run.json", three_ratio_results()}};
}

std::string findings_of(const std::vector<ResultsFile>& files) {
  return join(headlines(gather(files)), "\n");
}

TEST(Headlines, AreComputedAndNameTheKokkosVersion) {
  auto files = copies(2);
  files[1].results.context.kokkos_version = "5.2.0";
  files[1].results.rows[3].samples.assign(12, 1500);
  const Names sentences = headlines(gather(files));
  EXPECT_THAT(sentences,
              ElementsAre(testing::ContainsRegex("Kokkos 4.7.1.*5.00x slower.*1.20x slower.*equal"),
                          testing::ContainsRegex("Kokkos 5.2.0.*1.50x slower"),
                          HasSubstr("stencil, as-written, from 5.00x to 1.50x")));
  EXPECT_THAT(sentences.back(), testing::Not(HasSubstr("cause")));
  files[1].results.context.device.name = "Other GPU";
  EXPECT_THAT(findings_of(files), HasSubstr("neither can be named as the cause"));
  EXPECT_THAT(findings_of(files), testing::Not(HasSubstr("different commits")));
  files[1].results.context.build.commit = "0123456789ab";
  EXPECT_THAT(findings_of(files), HasSubstr("different commits, so a variant's code may differ"));
}

TEST(Headlines, SetARunAgainstTheOneThatDiffersLeast) {
  auto files = copies(3);
  files[0].results.context.device.name = files[1].results.context.device.name = "A";
  files[2].results.context.device.name = "B";
  files[1].results.context.kokkos_version = files[2].results.context.kokkos_version = "5.2.0";
  files[1].results.rows[3].samples.assign(12, 1500);
  files[2].results.rows[3].samples.assign(12, 3000);
  EXPECT_THAT(headlines(gather(files)),
              testing::Contains(testing::AllOf(
                  testing::StartsWith("Going from A, Kokkos 5.2.0 to B, Kokkos 5.2.0:"),
                  testing::EndsWith("from 1.50x to 3.00x."))));
}

TEST(Headlines, CompareEachCaseOfRunsThatComeInShards) {
  auto files = copies(4);
  for (const int shard : {1, 2}) {
    for (Row& row : files[shard].results.rows) row.of.type = Type::f64;
  }
  files[2].results.context.kokkos_version = files[3].results.context.kokkos_version = "5.2.0";
  files[2].results.rows[3].samples.assign(12, 1500);
  EXPECT_THAT(findings_of(files),
              testing::ContainsRegex("1 of 6 ratios move.*stencil f64, as-written, from 5.00x"));
}

TEST(Runs, JoinDifferentCasesAndKeepRepeatsApart) {
  auto files = copies(3);
  for (Row& row : files[1].results.rows) row.of.type = Type::f64;
  const Study study = gather(files);
  ASSERT_EQ(study.runs.size(), 2U);
  EXPECT_EQ(study.runs[0].cases.size(), 2U);
  EXPECT_NE(study.runs[0].label, study.runs[1].label);
  EXPECT_EQ(study.names.at(files[1].results.rows[0].of), "stencil f64");
}

TEST(Portability, IsTheHarmonicMeanOverGpusAndZeroIfOneIsUnsupported) {
  auto files = copies(2);
  files[1].results.context.kokkos_version = "5.2.0";
  EXPECT_TRUE(portability_tables(gather(files)).empty());

  Results& other = files[1].results;
  other.context.device.name = "Other GPU";
  other.rows[2].samples.assign(12, 300);
  const auto scores = [&] { return portability_tables(gather(files)).at(0).rows.at(0).scores; };
  EXPECT_THAT(scores(), ElementsAre(DoubleEq(2 / (5000.0 / 600 + 5000.0 / 300)),
                                    DoubleEq(2 / (1000.0 / 600 + 1000.0 / 300)),
                                    DoubleEq(2 / (1 + 2.0)), DoubleEq(2 / (700.0 / 600 + 1))));
  other.rows[3].status = Status::skipped;
  EXPECT_EQ(scores()[0], 0);
  other.rows[3].unfinished = true;
  EXPECT_TRUE(portability_tables(gather(files)).at(0).rows.empty());
}

TEST(Replicas, PointOutTheSlowGpuAndNoOther) {
  for (const int count : {2, 5}) {
    auto files = copies(count);
    for (int rank = 0; rank < count; ++rank) {
      files[rank].results.context.shard = {rank, count, true};
      files[rank].results.context.device.id = fmt::format("GPU-{}", rank);
    }
    files[0].results.rows[0].samples.assign(12, 5000);
    EXPECT_THAT(findings_of(files), HasSubstr("No slow GPU"));
    for (Row& row : files[1].results.rows) row.samples.assign(12, 1.1 * row.samples[0]);
    EXPECT_THAT(findings_of(files),
                HasSubstr(fmt::format(": rank 1 of {} (GPU-1) is 1.10x slower than", count)));
    EXPECT_EQ(gather(files).runs.size(), 1U);
    files.pop_back();
    EXPECT_THAT(gather(files).caveats, ElementsAre(HasSubstr("PARTIAL")));
  }
}

}  // namespace
}  // namespace study::test
