// Kokkos Tools, --profile, and starting a project.
#include "bench/base/text.hpp"
#include "bench/results/results_file.hpp"
#include "tests/support/harness.hpp"
#include "tests/support/shell.hpp"

namespace study::test {
namespace {

using testing::HasSubstr;
using Tools = InFolder;

const std::string small =
    " --kernel vecadd --impl kokkos --variant range --size 100 --rounds 2 --out run.json";

TEST_F(Tools, ALoadedToolSeesLabelsAndMarksTheRun) {
  for (const char* start :
       {R"(KOKKOS_TOOLS_LIBS=$tool "$study")", R"("$study" --kokkos-tools-libs="$tool")",
        R"("$study" --kokkos-tools-libs "$tool")"}) {
    const Finished run = shell(start + small);
    ASSERT_EQ(run.code, 0) << run.errors;
    EXPECT_THAT(run.errors, HasSubstr("launch: vecadd.range\n"));
    EXPECT_THAT(run.errors, testing::ContainsRegex("region: vecadd f32 100 .*kokkos range\n"));
    EXPECT_THAT(run.out, HasSubstr("TOOL LOADED"));
    EXPECT_THAT(parse_results(read("run.json")).context.tools,
                testing::ElementsAre("liblabel_tool.so"));
    EXPECT_THAT(read("run.json"), testing::Not(HasSubstr(STUDY_TOOL)));
  }
  EXPECT_THAT(study("report run.json --format markdown").out, HasSubstr("TOOL LOADED"));
  EXPECT_THAT(study(small).out, testing::Not(HasSubstr("TOOL LOADED")));
}

TEST_F(Tools, EveryLaunchOfTheSuiteHasALabel) {
  const Finished run = shell(
      "KOKKOS_TOOLS_LIBS=$tool \"$study\" --kernel all --impl kokkos --variant all --size 8 "
      "--verify-only");
  ASSERT_EQ(run.code, 0) << run.errors;
  Names labels;
  for (const auto& line : split(run.errors, "\n")) {
    if (line.starts_with("launch: ")) labels.push_back(line.substr(8));
  }
  EXPECT_GT(labels.size(), 100U);
  // Without one, Kokkos gives the functor's type.
  EXPECT_THAT(labels, testing::Each(testing::MatchesRegex(
                          "[a-z][-a-z0-9.]*|Kokkos::(View|ScatterView::|Sort::|sort_by_key).*")));
}

TEST_F(Tools, BadKokkosFlagsAreExitTwo) {
  for (const auto& [flag, cause] : {std::pair{"--kokkos-bogus", "--kokkos-bogus"},
                                    {"--kokkos-num-threads=0", "threads"},
                                    {"--kokkos-tools-libs=absent.so", "absent.so"}}) {
    const Finished run = study(flag + small);
    EXPECT_EQ(run.code, 2) << run.errors;
    EXPECT_THAT(run.errors, HasSubstr(cause));
    EXPECT_FALSE(exists("run.json"));
  }
}

TEST_F(Tools, KokkosFlagsTakeEffect) {
  EXPECT_THAT(study("--kokkos-help").out, HasSubstr("--kokkos-num-threads"));
  if (kokkos_build().space != "OpenMP") return;
  ASSERT_EQ(study("--kokkos-num-threads=1" + small).code, 0);
  EXPECT_EQ(parse_results(read("run.json")).context.cpu.multiprocessors, 1);
}

TEST_F(Tools, ProfileLaunchesEachOnceUntimedInTheStartedProcess) {
  const Finished run = shell(
      "echo 100 $$ >expected; exec \"$faulty\" --kernel starter --impl kokkos --variant witness "
      "--size 100 --profile --out run.json");
  ASSERT_EQ(run.code, 0) << run.errors;
  EXPECT_EQ(read("runs"), read("expected"));
  const Row row = parse_results(read("run.json")).rows.at(0);
  EXPECT_EQ(row.status, Status::ok);
  EXPECT_TRUE(row.samples.empty());
}

TEST_F(Tools, EveryCommandHasHelpWithAnExample) {
  for (const char* command :
       {"", "list", "experiment", "explain", "report", "compare", "merge", "new"})
    EXPECT_THAT(study(fmt::format("{} --help", command)).out,
                HasSubstr(fmt::format("\n  study {}", command)));
  EXPECT_THAT(study("--version").out, testing::ContainsRegex("^study [0-9.]+ .*Kokkos [0-9]"));
}

using NewProject = InFolder;

TEST_F(NewProject, IsShortAndCarriesItsName) {
  ASSERT_EQ(study("new My-Flux --dir 'a b/flux'").code, 0);
  EXPECT_LT(std::stoi(shell("cat 'a b'/flux/* | wc -l").out), 120);
  EXPECT_THAT(read("a b/flux/problem.hpp"), HasSubstr(".name = \"my-flux\""));
  EXPECT_THAT(read("a b/flux/CMakeLists.txt"), HasSubstr("study_add_program(study-my-flux "));
}

TEST_F(NewProject, ReplacesNoFileAndRefusesABadName) {
  write("flux/kokkos.cpp", "mine");
  EXPECT_EQ(study("new flux").code, 2);
  EXPECT_EQ(shell("ls flux; cat flux/*").out, "kokkos.cpp\nmine");
  for (const char* name : {"", "all", "2d", "'a b'", "../up", "'a\"b'"})
    EXPECT_EQ(study(fmt::format("new {}", name)).code, 2) << name;
}

}  // namespace
}  // namespace study::test
