// The time loop of a program on the CPU, end to end. Its kernels sleep, so their times are known.
#include <gmock/gmock.h>

#include "bench/base/text.hpp"
#include "tests/support/traces.hpp"

namespace study::test {
namespace {

using testing::AllOf;
using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

class TimeLoopOf : public TracingTest {
 protected:
  Loop loop(std::size_t program = 0) const {
    return saved().programs.at(program).loop.value_or(Loop{});
  }
  Index all_steps(std::size_t program = 0) const {
    return loop(program).steps + loop(program).set_aside;
  }
};

TEST_F(TimeLoopOf, OneProgramIsShownAmongItsPhasesAndRegions) {
  const Finished run = trace("--timeline line.json -- stepping tables=10 steps=30 kernel_us=1000");
  ASSERT_EQ(run.code, 0) << run.errors;
  EXPECT_EQ(all_steps(), 30);
  // Where its lines break depends on the times in them.
  EXPECT_THAT(
      replaced(run.out, "\n  ", " "),
      AllOf(HasSubstr("The time loop of the program has"), HasSubstr("--region can choose another"),
            HasSubstr(". diagnostics"), Not(HasSubstr("allocations in the time loop"))));
  EXPECT_EQ(replaced(run.out, "\n  ", " ").find("need a GPU") == std::string::npos,
            saved().programs[0].used_gpu());
  const auto program = saved_json()["programs"][0];
  EXPECT_GE(program["loop"]["step_us"], 1000);
  EXPECT_THAT(mapped(saved().programs[0].work.regions,
                     [](const Region& each) { return std::pair(each.name, each.count); }),
              ElementsAre(testing::Pair("setup", 1), testing::Pair("step #", 30),
                          testing::Pair("step #/diagnostics", 30)));
  EXPECT_THAT(read("line.json"), HasSubstr(R"("name":"diagnostics","cat":"region")"));
  ASSERT_EQ(study("report t.json").code, 0);
  EXPECT_THAT(read("report.html"),
              AllOf(HasSubstr("The time of one step"), HasSubstr("The time of each step"),
                    HasSubstr("The regions of the program")));
}

TEST_F(TimeLoopOf, TwentyThousandNumberedStepsHasOneEntryForEachKernel) {
  ASSERT_EQ(trace("-- stepping steps=20000").code, 0);
  EXPECT_EQ(all_steps(), 20'000);
  const auto own = all_where(saved().programs[0].work.kernels,
                             [](const Kernel& each) { return each.author == Author::user; });
  EXPECT_THAT(mapped(own, &Kernel::region), ElementsAre("step #", "step #"));
}

TEST_F(TimeLoopOf, AProgramThatWorksOnTheHostNamesTheRegion) {
  const Finished run = trace("-- stepping steps=20 kernel_us=100 host_us=5000");
  EXPECT_THAT(run.out, HasSubstr("1. host-work"));
  EXPECT_THAT(saved().programs[0].findings.at(0).evidence, HasSubstr("'step #/diagnostics'"));
}

TEST_F(TimeLoopOf, ARegionIsTakenIfItIsNamedAndAWrongNameLosesNothing) {
  ASSERT_EQ(trace("--region setup -- stepping tables=10 steps=30").code, 0);
  EXPECT_EQ(std::pair(loop().kernel, loop().found_by),
            std::pair(std::string("load"), FoundBy::region));
  const Finished wrong = trace("--region stup -- stepping tables=10 steps=30");
  EXPECT_EQ(wrong.code, 2);
  EXPECT_THAT(wrong.errors,
              HasSubstr("no kernel ran in a region named 'stup'; kernels ran in setup"));
  EXPECT_EQ(loop().found_by, FoundBy::launches);
}

TEST_F(TimeLoopOf, AnEndlessProgramEndsAfterItsStepsAsACompleteTrace) {
  const Finished run =
      trace("--steps 7 -- stepping tables=10 steps=999999999 kernel_us=1000 print=1");
  ASSERT_EQ(run.code, 0) << run.errors;
  EXPECT_TRUE(saved().complete);
  EXPECT_EQ(loop().steps, 7);
  EXPECT_THAT(run.out, AllOf(testing::StartsWith("step 1\n"), HasSubstr("step 7\n"),
                             Not(HasSubstr("step 8\n"))));
}

TEST_F(TimeLoopOf, AProgramThatFailsWhileItIsSoughtIsReportedAsSuch) {
  const Finished run = trace("--steps 7 -- sh -c 'stepping steps=3; exit 9'");
  EXPECT_NE(run.code, 0);
  EXPECT_THAT(run.errors, HasSubstr("in the run that finds the time loop"));
}

TEST_F(TimeLoopOf, TwoVersionsDecidesTheVerdictWhateverTheirSetUps) {
  const Finished run = trace(
      "--rounds 2 --max-overhead 5% --native 'stepping setup_us=900000 steps=12 kernel_us=2000' "
      "--kokkos 'stepping steps=12 kernel_us=20000'");
  EXPECT_EQ(run.code, 4);
  const auto verdict = saved_json()["verdict"];
  EXPECT_EQ(verdict["of"], "loop");
  EXPECT_GT(verdict["ratio"], 2 * verdict["whole_run"].get<double>());
  EXPECT_THAT(run.out, AllOf(HasSubstr("The whole run: "), Not(HasSubstr("DIFFERENT WORK"))));
}

TEST_F(TimeLoopOf, TwoVersionsIsDoubtedIfTheirStepsDifferAndStepsMakesThemEqual) {
  const std::string versions =
      "--rounds 1 --native 'stepping steps=20 kernel_us=500' --kokkos 'stepping steps=40 "
      "kernel_us=500'";
  const auto doubts = [&] {
    return mapped(saved_json()["caveats"],
                  [](const auto& each) { return std::string(each["id"]); });
  };
  ASSERT_EQ(trace(versions).code, 0);
  EXPECT_THAT(doubts(), Contains("different-work"));
  ASSERT_EQ(trace("--steps 10 " + versions).code, 0);
  EXPECT_THAT(doubts(), testing::ElementsAre("wrong-commands"));  // both use Kokkos
  EXPECT_EQ(std::pair(loop(0).steps, loop(1).steps), std::pair(Index{10}, Index{10}));
}

TEST_F(TimeLoopOf, ATraceIsNotNarrowedByAWorkloadNorClearedAsAWholeByAFewKernels) {
  const std::string trace = R"( "$source/results/traces/cloverleaf-kokkos-5.0.2.json")";
  EXPECT_THAT(study(R"(report "$source/results/h100-kokkos-5.0.2/all.json")" + trace +
                    " --kernel halo,stencil --format table")
                  .out,
              AllOf(HasSubstr("narrow-reduction"), Not(HasSubstr("nothing worth changing"))));
  EXPECT_THAT(study("explain --kernel halo" + trace).out,
              HasSubstr("Findings for those kernels of the Kokkos version: nothing worth"));
}

TEST_F(TimeLoopOf, ATraceIsNarrowedByAKernelsPattern) {
  ASSERT_EQ(trace("-- stepping tables=3 steps=10").code, 0);
  for (const char* command :
       {"explain t.json", "report t.json --format csv", "compare t.json t.json"})
    EXPECT_THAT(study(std::string(command) + " --kernel 'flux*<3'").out,
                AllOf(HasSubstr("TagFaces"), Not(HasSubstr("update"))))
        << command;
  const Finished none = study("explain t.json --kernel nothing");
  EXPECT_EQ(none.code, 2);
  EXPECT_THAT(none.errors, HasSubstr("no kernel of the trace matches 'nothing'"));
}

TEST_F(TimeLoopOf, ATraceOfTheFirstReleaseIsTheWholeRun) {
  EXPECT_THAT(study("explain " STUDY_SOURCE "/tests/data/traces/heat-both.json").out,
              AllOf(HasSubstr("holds no time loop"), HasSubstr("over the whole run")));
}

}  // namespace
}  // namespace study::test
