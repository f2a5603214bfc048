// No trace is lost, whatever ends the job or tidies its folder.
#include "tests/support/traces.hpp"

namespace study::test {
namespace {

using testing::HasSubstr;

class Survival : public TracingTest {};

TEST_F(Survival, AJobThatIsKilledWholeLeavesAnIncompleteTrace) {
  const Finished run = script(R"(
    setsid "$study" trace --out t.json -- heat-kokkos --size 64 --steps 100000000 &
    for try in $(seq 600); do grep -qs diffuse t.json && break; sleep 0.1; done
    kill -9 -- -$!; wait; "$study" explain t.json)");
  EXPECT_THAT(run.out, HasSubstr("INCOMPLETE"));
  EXPECT_FALSE(saved().complete);
  EXPECT_GT(launches().at("diffuse"), 0);
}

TEST_F(Survival, AJobThatIsKilledEarlyLeavesNoEarlierTraceInItsPlace) {
  for (const char* arguments : {"-- sleep 60", "--native 'sleep 60' --kokkos true"}) {
    trace("-- scripted launch=a");
    script(fmt::format(R"(setsid "$study" trace --out t.json {} &
      for try in $(seq 600); do grep -qs '"complete": false' t.json && break; sleep 0.1; done
      kill -9 -- -$!; wait)",
                       arguments));
    EXPECT_FALSE(saved().complete) << arguments;
    EXPECT_TRUE(saved("t.json~").complete);
    EXPECT_THAT(study("explain t.json").out, HasSubstr("INCOMPLETE"));
  }
}

TEST_F(Survival, AJobThatIsKilledInItsRoundsKeepsItsFirstRun) {
  write("job", "scripted launch=a; if [ -e ran ]; then kill -9 0; fi; touch ran");
  script(R"(setsid -w "$study" trace --rounds 2 --out t.json -- sh job)");
  EXPECT_FALSE(saved().complete);
  EXPECT_EQ(launches().at("a"), 3);
}

TEST_F(Survival, AProgramWithNothingToTraceLeavesTheEarlierFile) {
  write("t.json", "earlier");
  EXPECT_EQ(trace("-- sleep 0.5").code, 2);
  EXPECT_EQ(read("t.json"), "earlier");
  EXPECT_FALSE(exists("t.json~"));
}

TEST_F(Survival, AScriptMayEmptyItsOutputFolder) {
  const Finished run = script(R"("$study" trace --out out/t.json -- \
    sh -ec 'rm -rf out; mkdir out; heat-kokkos --size 64 --steps 7')");
  EXPECT_EQ(run.code, 0) << run.errors;
  EXPECT_EQ(launches("out/t.json").at("diffuse"), 7);
}

TEST_F(Survival, NothingAppearsInAFolderThatAScriptIsRemoving) {
  const Finished run = script(R"("$study" trace --out out/t.json -- \
    sh -ec 'find out -mindepth 1 -delete; sleep 0.5; rmdir out; mkdir out; heat-kokkos --size 64 --steps 7')");
  EXPECT_EQ(run.code, 0) << run.errors;
  EXPECT_EQ(launches("out/t.json").at("diffuse"), 7);
}

TEST_F(Survival, AFailureBehindAPipeIsADoubt) {
  EXPECT_EQ(trace("-- sh -c 'scripted launch=a exit=1 | cat'").code, 0);
  const Finished gate = study("compare t.json t.json --fail-above 5%");
  EXPECT_EQ(gate.code, 4);
  EXPECT_THAT(gate.errors, HasSubstr("in doubt for 'failed'"));
}

TEST_F(Survival, RanksOfTwoJobsAreNotJoined) {
  const auto merged = [&](const char* second_job) {
    return script(fmt::format(R"(rm -f t.*; rank=-1; for job in 1 {}; do rank=$((rank + 1))
      SLURM_JOB_ID=$job PMI_SIZE=2 PMI_RANK=$rank "$study" trace --out t.json -- heat-kokkos --size 64 --steps 3
    done; "$study" merge t.rank-* --out t.json)",
                              second_job));
  };
  EXPECT_EQ(merged("1").code, 0);
  const Finished refused = merged("2");
  EXPECT_EQ(refused.code, 2);
  EXPECT_THAT(refused.errors, HasSubstr("ranks of different runs"));
}

TEST(Overlap, LeavesOutAParentThatOnlyWaits) {
  Program program = program_of({gpu_kernel("step", 3, 3e5)});
  program.processes[0].ended_s = 1;
  program.processes.push_back({.ended_s = 1, .kokkos_version = "5.0.2"});
  sum_processes(program);
  EXPECT_EQ(program.working_us(), 3e5);
}

}  // namespace
}  // namespace study::test
