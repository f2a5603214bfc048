// `study trace -- PROGRAM`, end to end.
#include <csignal>

#include "bench/base/text.hpp"
#include "tests/support/harness.hpp"
#include "tests/support/traces.hpp"

namespace study::test {
namespace {

using testing::AllOf;
using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;
using testing::Pair;

class OneProgram : public TracingTest {
 protected:
  // Its operations of one kind in the time loop.
  Operation in_loop(OperationKind kind) const {
    Operation sum;
    for (const Trace trace = saved(); const Operation& each : trace.programs[0].work.operations) {
      if (each.kind != kind || each.region != "time loop") continue;
      sum.count += each.count;
      sum.bytes += each.bytes;
    }
    return sum;
  }
};

TEST_F(OneProgram, IsRecordedByItsLabelsAndRegionsWithNoFenceAdded) {
  const Finished run = trace("--note 'first try' -- heat-kokkos --size 64 --steps 10");
  ASSERT_EQ(run.code, 0) << run.errors;
  EXPECT_THAT(run.out, testing::StartsWith("heat after 10 steps: 961.000\n"));
  EXPECT_THAT(run.out, AllOf(HasSubstr("where the time goes"), HasSubstr("nothing worth changing"),
                             HasSubstr("first try")));
  EXPECT_THAT(launches(), ElementsAre(Pair("copy_edges", 10), Pair("diffuse", 10),
                                      Pair("sum_heat", 10), Pair("warm_corner", 1)));
  EXPECT_EQ(in_loop(OperationKind::fence).count, 0);
  const auto file = saved_json();
  EXPECT_EQ(file["schema"], 1);
  EXPECT_EQ(file["kind"], "trace");
  EXPECT_EQ(file["complete"], true);
  EXPECT_EQ(file["programs"][0]["role"], "kokkos");
  EXPECT_EQ(file["programs"][0]["exit"], 0);
  EXPECT_THAT(saved().programs[0].main_process().kokkos_version,
              testing::MatchesRegex("[45]\\.[0-9]+\\.[0-9]+"));
  EXPECT_EQ(shell("ls -A | grep -c study-trace").out, "0\n");
}

TEST_F(OneProgram, HasItsFencesCopiesAndAllocationsCounted) {
  ASSERT_EQ(trace("-- heat-kokkos --size 512 --steps 40 --fence --copy --allocate").code, 0);
  constexpr double plate_bytes = 512 * 512 * 8;
  EXPECT_EQ(in_loop(OperationKind::fence).count, 120);
  EXPECT_EQ(in_loop(OperationKind::deep_copy).count, 40);
  EXPECT_EQ(in_loop(OperationKind::deep_copy).bytes, 40 * plate_bytes);
  EXPECT_GE(in_loop(OperationKind::allocation).bytes, 40 * plate_bytes);
  const TraceAnalysis analysis = analyse({"", saved()});
  Names found = ids_of(analysis);
  for (const Finding& minor : analysis.findings.at(Role::kokkos).minor)
    found.push_back(name_of(minor.symptom));
  EXPECT_THAT(found, testing::IsSupersetOf({"allocation-in-loop", "copy-in-loop"}));
}

TEST_F(OneProgram, InCudaHasReadableNamesAndItsLaunchShapes) {
  SKIP_WITHOUT_GPU();
  ASSERT_EQ(trace("-- heat-cuda --size 258 --steps 5 --spill --host-result").code, 0);
  EXPECT_THAT(launches(), ElementsAre(Pair("copy_edges", 5), Pair("diffuse_with_table", 5),
                                      Pair("sum_heat", 5), Pair("warm_corner", 1)));
  const Program program = saved().programs[0];
  EXPECT_EQ(program.role, Role::native);
  const KernelShape& shape = program.work.kernels.at(2).shapes.at(0);
  EXPECT_EQ(shape.launch.grid, (Block{4, 64}));
  EXPECT_EQ(shape.launch.block, (Block{64, 4}));
  EXPECT_GT(shape.launch.registers, 8);
  EXPECT_GE(shape.launch.local_bytes, 256);
  EXPECT_GT(shape.launch.occupancy, 0.1);
  EXPECT_EQ(shape.reached_bytes, 2 * 258 * 258 * 8);
}

TEST_F(OneProgram, KeepsItsInputOutputAndOwnFlags) {
  const Finished run = script(
      R"(printf 'my input\n' | "$study" trace --out t.json -- scripted launch=a echo complain=oh --help --out=x)");
  EXPECT_EQ(run.code, 0);
  EXPECT_THAT(run.out, testing::StartsWith("my input\n"));
  EXPECT_THAT(run.errors, HasSubstr("oh\n"));
}

TEST_F(OneProgram, PrintsToStandardErrorWhenAScriptReadsTheOutput) {
  for (const char* flags : {"--format json --out t.json", "--out -"}) {
    const Finished run =
        script(fmt::format(R"(echo mine | "$study" trace {} -- scripted launch=a echo)", flags));
    EXPECT_EQ(nlohmann::json::parse(run.out)["kind"], "trace");
    EXPECT_THAT(run.errors, HasSubstr("mine\n"));
  }
}

TEST_F(OneProgram, ThatFailsHasItsStatusReported) {
  const Finished run = trace("-- scripted launch=a exit=7");
  EXPECT_EQ(run.code, 1);
  EXPECT_THAT(run.errors, HasSubstr("exited with status 7"));
  EXPECT_EQ(saved().programs[0].exit, 7);
  EXPECT_THAT(saved().programs[0].wall_samples, IsEmpty());
  EXPECT_THAT(launches(), ElementsAre(Pair("a", 3)));
}

TEST_F(OneProgram, ThatCrashesLeavesWhatWasCollected) {
  for (const int signal : {SIGSEGV, SIGABRT}) {
    const Finished run =
        trace(fmt::format("-- scripted launch=before raise={} launch=after", signal));
    EXPECT_EQ(run.code, 1);
    EXPECT_THAT(run.out, HasSubstr("INCOMPLETE"));
    EXPECT_FALSE(saved().complete);
    EXPECT_EQ(saved().programs[0].exit, 128 + signal);
    EXPECT_THAT(launches(), ElementsAre(Pair("before", 3)));
  }
}

TEST_F(OneProgram, ThatEndsWithoutWarningLeavesItsLastRoutineSave) {
  for (const char* ending : {"raise=9", "vanish"}) {
    trace(fmt::format("-- scripted launch=before sleep=3000 {}", ending));
    EXPECT_FALSE(saved().complete);
    EXPECT_THAT(launches(), ElementsAre(Pair("before", 3)));
  }
}

TEST_F(OneProgram, ThatIsInterruptedLeavesWhatWasCollected) {
  // With job control, since a shell otherwise starts a background job deaf to Ctrl-C.
  const Finished run = script(R"(set -m
    "$study" trace --out t.json -- scripted launch=before touch=started sleep=60000 &
    until [[ -s started ]]; do sleep 0.05; done
    kill -INT -- -$!; wait $!)");
  EXPECT_EQ(run.code, 130);
  EXPECT_FALSE(saved().complete);
  EXPECT_THAT(launches(), ElementsAre(Pair("before", 3)));
}

TEST_F(OneProgram, ThatCannotBeTracedGetsItsCause) {
  write("plain", "#!/bin/sh\n");
  for (const auto& [command, cause] : std::map<std::string, std::string>{
           {R"("$study" trace -- no-such-program)", "'no-such-program' was not found"},
           {R"("$study" trace -- ./plain)", "Permission denied"},
           {R"("$study" trace -- true)", "neither CUDA nor Kokkos"},
           {R"(KOKKOS_TOOLS_LIBS=other.so "$study" trace -- scripted)",
            "KOKKOS_TOOLS_LIBS loads a tool"},
           {R"(CUDA_INJECTION64_PATH=other.so "$study" trace -- scripted)",
            "CUDA_INJECTION64_PATH loads a tool"},
           {R"("$study" trace -- scripted --kokkos-tools-libs=other.so)", "loads a Kokkos tool"},
           {R"("$study" trace -- nsys profile scripted)", "nsys is a profiler"},
           {R"("$study" trace scripted)", "put -- before"},
           {R"("$study" trace)", "needs -- PROGRAM"},
           {R"("$study" trace --native a)", "go together"},
           {R"("$study" trace --seed 3 -- scripted)", "needs two versions"},
           {R"("$study" trace --out plain -- scripted plain)", "plain"},
           {R"("$study" trace --out a.json --timeline a.json -- scripted)", "a.json"}}) {
    const Finished run = script(command);
    EXPECT_EQ(run.code, 2) << command;
    EXPECT_THAT(run.errors, HasSubstr(cause));
  }
  EXPECT_EQ(shell("find . -name '*.json'").out, "");
}

TEST_F(OneProgram, HasLabelsThatStayTextEverywhere) {
  ASSERT_EQ(
      trace(
          R"(--timeline line.json -- scripted 'launch=<script>"x"</script>' 'launch==1+1' $'launch=a\e[31m\nb\xff' unlabelled)")
          .code,
      0);
  EXPECT_THAT(launches(), testing::IsSupersetOf({Pair("<script>\"x\"</script>", 3), Pair("=1+1", 3),
                                                 Pair("a\x1b[31m\nb\uFFFD", 3)}));
  EXPECT_THAT(launches(), Contains(Pair(testing::StartsWith("launch_without_label lambda"), 1)));
  EXPECT_THAT(study("explain t.json").out, AllOf(HasSubstr("a [31m b"), Not(HasSubstr("\x1b"))));
  EXPECT_THAT(study("report t.json --format csv").out, HasSubstr(",'=1+1,"));
  ASSERT_EQ(study("report t.json").code, 0);
  EXPECT_THAT(read("report.html"), AllOf(HasSubstr("&lt;script&gt;"), Not(HasSubstr("<script>"))));
  const auto events = saved_json("line.json")["traceEvents"];
  EXPECT_EQ(std::ranges::count_if(
                events, [](auto& event) { return event["name"] == "=1+1" && event["ph"] == "X"; }),
            3);
}

TEST_F(OneProgram, NeedsNoMoreMemoryOrFileForMoreLaunches) {
  const auto kilobytes = [&](const char* count) {
    return std::stol(trace(fmt::format("-- scripted many={} memory", count)).out);
  };
  const long few = kilobytes("300000");
  const auto small_file = read("t.json").size();
  EXPECT_LT(kilobytes("900000"), few + 20'000);
  // Only the digits of its figures may grow, and a GPU's trace has three times as many figures.
  EXPECT_LT(read("t.json").size(), small_file + (saved().programs[0].used_gpu() ? 600 : 200));
  EXPECT_THAT(launches(), ElementsAre(Pair("many", 900'000)));
}

TEST_F(OneProgram, WithEndlessLabelsHasThemCountedTogether) {
  const Finished run = trace("-- scripted labels=5000");
  EXPECT_THAT(run.out, HasSubstr("too many different names"));
  Index sum = 0;
  for (const auto& [name, count] : launches()) sum += count;
  EXPECT_EQ(sum, 5000);
  EXPECT_GT(launches().at("(others)"), 900);
}

TEST_F(OneProgram, BehindAWrapperHasAPartForEachProcess) {
  write("wrapper", "cd /; scripted launch=a fork & scripted launch=a launch=b; wait");
  const Finished run = trace("-- bash wrapper");
  EXPECT_THAT(run.out, HasSubstr("over 2 processes"));
  EXPECT_THAT(launches(), ElementsAre(Pair("a", 6), Pair("b", 3)));
}

class TracedRanks : public TracingTest {
 protected:
  void SetUp() override {
    TracingTest::SetUp();
    if (shell("mpirun --version | grep 'Open MPI'").code != 0) GTEST_SKIP() << "needs Open MPI";
  }

  const std::string allow_root =
      "export OMPI_ALLOW_RUN_AS_ROOT=1 OMPI_ALLOW_RUN_AS_ROOT_CONFIRM=1\n";
  const std::string mpirun = "mpirun --oversubscribe --bind-to none -n 2 ";
};

TEST_F(TracedRanks, InsideTheTraceShowTheirSpread) {
  const Finished run = script(allow_root + "\"$study\" trace --out t.json -- " + mpirun +
                              "bash -c 'exec scripted many=$((1 + 9000 * OMPI_COMM_WORLD_RANK))'");
  ASSERT_EQ(run.code, 0) << run.errors;
  EXPECT_THAT(run.out, HasSubstr("over 2 ranks"));
  const Program program = saved().programs[0];
  EXPECT_THAT(mapped(program.processes, &Process::rank), ElementsAre(0, 1));
  EXPECT_EQ(program.overlap, 2);
  EXPECT_THAT(launches(), ElementsAre(Pair("many", 9002)));
}

TEST_F(TracedRanks, AroundTheTraceWriteFilesThatJoin) {
  ASSERT_EQ(script(allow_root + mpirun + "\"$study\" trace --out t.json -- scripted launch=a").code,
            0);
  EXPECT_THAT(study("explain t.rank-1-of-2.json").out, HasSubstr("only 1 of the 2 ranks"));
  EXPECT_THAT(study("report t.rank-*.json --format table").out,
              AllOf(HasSubstr("over 2 ranks"), Not(HasSubstr("only 1"))));
  ASSERT_EQ(study("merge t.rank-*.json --out all.json").code, 0);
  EXPECT_THAT(launches("all.json"), ElementsAre(Pair("a", 6)));
  EXPECT_THAT(study("merge t.rank-0* t.rank-0* --out twice.json").errors,
              HasSubstr("both hold rank 0"));
}

}  // namespace
}  // namespace study::test
