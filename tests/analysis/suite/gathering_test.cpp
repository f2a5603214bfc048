// Which files a report joins, and which rank speaks for its replicas.
#include <gmock/gmock.h>

#include <algorithm>

#include "bench/analysis/suite/headlines.hpp"
#include "bench/base/text.hpp"
#include "tests/support/synthetic.hpp"

namespace study::test {
namespace {

ResultsFile project(const std::string& kernel, const std::string& build) {
  ResultsFile file{kernel + ".json", three_ratio_results()};
  file.results.context.build.id = file.results.context.build.commit = build;
  for (Row& row : file.results.rows) row.of.kernel = kernel;
  return file;
}

TEST(Projects, WithDifferentWorkloadsAreOneStudy) {
  const std::vector files{project("flux", "ann"), project("heat", "bob"), project("wave", "cy")};
  const Study study = gather(files);
  ASSERT_EQ(study.runs.size(), 1U);
  EXPECT_EQ(study.runs[0].label, "Test GPU, Kokkos 4.7.1");
  EXPECT_THAT(headlines(study), testing::ElementsAre(testing::HasSubstr("slower in 3 of 3 cases")));
}

TEST(Projects, StayApartWhereAFindingCouldNotSpeakForBoth) {
  const auto runs_after = [](const auto& change) {
    std::vector files{project("flux", "ann"), project("heat", "bob")};
    change(files[1].results);
    return gather(files).runs.size();
  };
  EXPECT_EQ(runs_after([](Results& other) { other.context.kokkos_version = "5.2.0"; }), 2U);
  EXPECT_EQ(runs_after([](Results& other) { other.context.device.name = "Other GPU"; }), 2U);
  EXPECT_EQ(runs_after([](Results& other) { other.context.margin_percent = 10; }), 2U);
  EXPECT_EQ(runs_after([](Results& other) {
              for (Row& row : other.rows) row.of = {.kernel = "flux", .size = {7}};
            }),
            2U);
}

std::vector<ResultsFile> replicas(int count) {
  std::vector<ResultsFile> files;
  for (int rank = 0; rank < count; ++rank) {
    files.push_back({fmt::format("{}", rank), three_ratio_results()});
    files.back().results.context.shard = {rank, count, true};
  }
  return files;
}

void slow_down(ResultsFile& file) {
  for (Row& row : file.results.rows) row.samples.assign(12, 1.3 * row.samples[0]);
}

std::string speaker_of(const std::vector<ResultsFile>& files) {
  return gather(files).runs.at(0).files.at(0)->name;
}

TEST(TypicalRank, GivesTheFindingsInAnyOrderOfTheFiles) {
  auto files = replicas(4);
  slow_down(files[0]);
  files[1].results.rows[3].samples.assign(12, 9000);
  files[2].results.rows[0].status = Status::failed;
  do {
    EXPECT_EQ(speaker_of(files), "3");
  } while (std::ranges::next_permutation(files, {}, &ResultsFile::name).found);
}

TEST(TypicalRank, OfTwoIsTheFasterUnlessItTimedNothing) {
  auto files = replicas(2);
  slow_down(files[0]);
  EXPECT_EQ(speaker_of(files), "1");
  for (Row& row : files[1].results.rows) row.status = Status::failed;
  EXPECT_EQ(speaker_of(files), "0");
}

TEST(TypicalRank, SpeaksForAnExperimentToo) {
  auto files = replicas(3);
  for (auto& file : files) file.results.experiment = "block-size";
  slow_down(files[0]);
  EXPECT_THAT(gather(files).experiments, testing::ElementsAre(&files[1]));
}

}  // namespace
}  // namespace study::test
