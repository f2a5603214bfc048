// What a team puts into its CI: rounds of one program, JUnit, histories, and the examples' jobs.
#include "bench/base/text.hpp"
#include "tests/support/traces.hpp"

namespace study::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

class TeamCi : public TracingTest {
 protected:
  void save(const std::string& name, double step_us, const char* kernel = "step") const {
    const Program program = with_loop(
        program_of({gpu_kernel(kernel, 100, step_us), gpu_kernel("still", 100, 1e6)}), 100);
    write(name, trace_text({.complete = true, .programs = {program}}));
  }

  static Index count(const std::string& text, const char* mark) {
    return std::ssize(split(text, mark)) - 1;
  }
};

TEST_F(TeamCi, RoundsGiveOneProgramAnInterval) {
  const Finished run = trace("--rounds 3 -- stepping steps=6 kernel_us=2000");
  ASSERT_EQ(run.code, 0) << run.errors;
  EXPECT_THAT(run.out, AllOf(HasSubstr("In 3 untraced rounds, the time loop takes"),
                             HasSubstr("95% interval")));
  EXPECT_EQ(saved().programs[0].loop_samples.size(), 3U);
}

TEST_F(TeamCi, AFailureHiddenInOneRoundIsADoubt) {
  for (const char* ending : {"exit=1", "raise=9"}) {
    write("job",
          fmt::format("echo >>runs; scripted launch=a $(test $(wc -l <runs) = 2 && echo {}) | cat",
                      ending));
    std::filesystem::remove(folder / "runs");
    trace("--rounds 2 -- sh job");
    EXPECT_EQ(saved().programs[0].failed_rounds, 1) << ending;
    EXPECT_THAT(study("compare t.json t.json --fail-above 5%").errors,
                HasSubstr("in doubt for 'failed'"));
  }
}

TEST_F(TeamCi, JunitHasACaseForEachJudgedTimeAndEachDoubt) {
  save("old.json", 1e6, "a<b>&\"c\"");
  save("new.json", 2e6, "a<b>&\"c\"");
  const Finished slower = study("compare old.json new.json --fail-above 5% --format junit");
  EXPECT_EQ(slower.code, 4);
  EXPECT_EQ(count(slower.out, "<testcase "), 4);
  EXPECT_THAT(slower.out,
              HasSubstr("name=\"a&lt;b&gt;&amp;&quot;c&quot;\"><failure type=\"exceeded\""));
  EXPECT_THAT(slower.out, HasSubstr("name=\"still\"><system-out>"));

  save("other.json", 1e6);
  const std::string renamed = "compare old.json other.json --fail-above 5% --format junit";
  EXPECT_THAT(study(renamed).out, HasSubstr("\"doubt: different-work\"><failure"));
  EXPECT_THAT(study(renamed + " --waive different-work").out,
              AllOf(HasSubstr("failures=\"0\""), HasSubstr("<skipped")));
}

TEST_F(TeamCi, JunitNeedsNoGate) {
  save("old.json", 1e6);
  save("new.json", 2e6);
  for (const Finished& run :
       {study("compare old.json new.json --format junit"),
        study("report \"$source/results/h100-kokkos-5.2.2/stencil.json\" --format junit"),
        trace("--format junit -- stepping steps=4 print=1")}) {
    EXPECT_EQ(run.code, 0) << run.errors;
    EXPECT_THAT(run.out, AllOf(testing::StartsWith("<?xml"), HasSubstr("failures=\"0\""),
                               HasSubstr("<system-out>")));
  }
}

TEST_F(TeamCi, AHistoryNamesTheRunAtWhichATimeMoved) {
  // A jump, and then a creep whose single steps are within the spread between runs.
  for (int run = 0; const double step_us : {1e6, 1.001e6, 1.5e6, 1.515e6, 1.53e6})
    save(fmt::format("{}.json", ++run), step_us);
  const Finished run = study("compare [1-5].json --fail-above 5%");
  EXPECT_EQ(run.code, 4);
  EXPECT_THAT(run.out, HasSubstr("run 3 (1.50x slower) and run 5 (1.020x slower)"));
  Names moves;
  for (const auto& record : nlohmann::json::parse(study("compare [1-5].json --format json").out)) {
    if (record["name"] == "still") moves.push_back(record["moved"]);
  }
  EXPECT_THAT(moves, ElementsAre("", "", "", "", ""));
}

TEST_F(TeamCi, AHistoryOfSuiteRunsFollowsEachRow) {
  const Finished run = shell(
      R"("$study" compare "$source"/results/h100-kokkos-{4.7.1,5.0.2,5.2.2}/all.json --kernel reduce2d)");
  EXPECT_THAT(run.out, testing::ContainsRegex("kokkos mdrange .* run 3 .[0-9.]+x faster"));
}

// The second run of each job is ten times as slow as its baseline.
TEST_F(TeamCi, TheSlurmScriptKeepsItsBaselineAndItsPage) {
  write("bin/srun",
        "#!/bin/bash\nfor i in 0 1; do SLURM_PROCID=$i SLURM_STEP_NUM_TASKS=2 \"$@\" & done; wait");
  const std::string job =
      "chmod +x bin/srun; PATH=$PWD/bin:$PATH ROUNDS=2 STUDY=$study bash "
      "\"$source/examples/trace.sbatch\" out base.json stepping steps=5 kernel_us=";
  ASSERT_EQ(script(job + "2000").code, 0);
  const std::string baseline = read("base.json");
  EXPECT_EQ(script(job + "20000").code, 4);
  EXPECT_EQ(read("base.json"), baseline);
  EXPECT_THAT(read("out/trace.html"), HasSubstr("The 2 ranks of the program against time"));
}

TEST_F(TeamCi, TheCiJobKeepsItsPageAndItsResults) {
  const std::string job = R"(sed -n 's/^    - //p' "$source/examples/gitlab-ci.yml" >job
    PATH=$(dirname "$study"):$PATH BASELINE=base.json PROGRAM="stepping steps=5 kernel_us=$pace" bash -e job)";
  script("pace=2000; " + job + "; cp performance/trace.json base.json");
  EXPECT_EQ(script("pace=20000; " + job).code, 4);
  EXPECT_THAT(read("performance/junit.xml"), HasSubstr("name=\"the time loop\"><failure"));
  EXPECT_TRUE(exists("performance/trace.html"));
}

}  // namespace
}  // namespace study::test
