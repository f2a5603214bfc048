// study trace --counters, with a script in the place of ncu.
#include "bench/trace/counters/counted_run.hpp"

#include "bench/base/text.hpp"
#include "bench/trace/counters/sampling.hpp"
#include "tests/support/traces.hpp"

namespace study::test {
namespace {

using testing::AllOf;
using testing::Contains;
using testing::HasSubstr;

Kernel launched(const std::string& name, Index launches, double total_us) {
  Kernel kernel = gpu_kernel(name, launches, total_us);
  kernel.symbol = name;
  kernel.shapes = {{{.grid = {100}, .block = {256}, .count = launches}, total_us}};
  return kernel;
}

// `flux` also runs 40 times in the set-up.
Program looping(const std::string& name = "sh") {
  Program program = program_of(
      {launched("flux", 100, 1e5), launched("update", 100, 5e4), launched("edge", 100, 100)});
  program.processes[0].program = name;
  return with_loop(program, 100, 1e6, {.kernels = {launched("flux", 40, 4e4)}});
}

std::string log_of(const std::vector<std::pair<std::string, int>>& kernels_and_times,
                   const std::string& lacking = "") {
  const auto line = [](const Names& cells) { return "\"" + join(cells, "\",\"") + "\"\n"; };
  const Names metrics = split(counted_metrics(), ",");
  std::string log =
      line(chained<std::string>({{"ID", "Kernel Name", "Block Size", "Grid Size"}, metrics}));
  for (const auto& [kernel, time_us] : kernels_and_times) {
    Names cells{"0", kernel, "(256, 1, 1)", "(100, 1, 1)", std::to_string(1000 * time_us)};
    for (std::size_t i = 1; i < metrics.size(); ++i)
      cells.emplace_back(metrics[i] == lacking ? "n/a" : "10");
    log += line(cells);
  }
  return log;
}

const std::vector<std::pair<std::string, int>> counted_launches{
    {"flux", 7}, {"flux", 7}, {"flux", 900}, {"update", 500}, {"flux", 1100}, {"update", 500}};

TEST(Sampling, DrawsEachLargeKernelInsideTheLoopAndThenEnds) {
  const Sampling sampling = sampling_of(looping().processes[0]);
  EXPECT_THAT(sampling.profiler_options(),
              AllOf(Contains("--kernel-id=::regex:^(flux|update)$:^(42|43)$"),
                    Contains("--launch-count=4"), Contains("--kill=yes")));
}

TEST(Sampling, DrawsOneLaunchEachOfManyKernels) {
  std::vector<Kernel> kernels;
  kernels.reserve(20);
  for (int i = 0; i < 20; ++i) kernels.push_back(launched(fmt::format("k{}", i), 100, 1e4));
  const Program program = with_loop(program_of(kernels), 100, 1e6, {});
  EXPECT_THAT(sampling_of(program.processes[0]).profiler_options(), Contains("--launch-count=20"));
}

TEST(Sampling, LeavesOutTheLaunchesOfTheSetUp) {
  Process process = looping().processes[0];
  Sampling sampling = sampling_of(process);
  sampling.numbers = {2, 3, 42, 43};
  EXPECT_EQ(add_counters(process, sampling, launches_in_log(log_of(counted_launches))), "");
  EXPECT_EQ(process.phases[1].work.kernels[0].counters.value_or(Counters{}).time_us, 1000);
  EXPECT_FALSE(process.phases[0].work.kernels[0].counters);
  EXPECT_FALSE(process.work.kernels[2].counters);
}

class CountedRun : public TracingTest {
 protected:
  // The profiler notes its program, and writes the log.
  void give_profiler(const std::string& log) const {
    write("ncu.log", log);
    write("bin/ncu", R"(#!/bin/sh
for word; do case $word in --log-file=*) cp ncu.log "${word#*=}" ;; --*) ;; *) echo "$word" >>profiled ;; esac; done
)");
    ASSERT_EQ(shell("chmod +x bin/ncu").code, 0);
  }

  // Its PATH has no other ncu.
  Program counted(const std::string& command, Program program = looping("true")) const {
    shell("mkdir -p bin; for tool in cp mv sleep true; do ln -sf \"$(type -P $tool)\" bin; done");
    const std::filesystem::path built = STUDY_PROGRAM;
    const TraceSettings settings{built.parent_path() / "libstudy-trace.so", folder};
    ReplayedInput input;
    const Counts counts = count_kernels(
        ProgramRunner(), settings,
        {"/bin/sh", "-c",
         fmt::format("cd {}; export PATH=$PWD/bin; {}", shell_quoted(folder.string()), command)},
        input, program);
    add_counts(program, counts);
    return program;
  }
};

TEST_F(CountedRun, GivesTheKernelsTheirCountersThroughAScript) {
  give_profiler(log_of({{"flux", 1000}, {"update", 500}}));
  const Program program = counted("bin/true deck.in");
  EXPECT_EQ(program.counters_problem, "");
  EXPECT_EQ(read("profiled"), "bin/true\ndeck.in\n");
  EXPECT_EQ(program.work.kernels[0].counters.value_or(Counters{}).time_us, 1000);
}

TEST_F(CountedRun, ProfilesOneRankAndEndsTheOthers) {
  give_profiler(log_of({{"flux", 1000}, {"update", 500}}));
  Program program = looping("true");
  program.processes[0].rank = 1;
  program = counted(
      "for rank in 0 1 2; do PMI_SIZE=3 PMI_RANK=$rank bin/true $rank; done; exec sleep 1000",
      program);
  EXPECT_EQ(read("profiled"), "bin/true\n1\n");
  EXPECT_EQ(program.counters_problem, "");
}

TEST_F(CountedRun, NamesAMissingProfiler) {
  EXPECT_THAT(counted("bin/true").counters_problem,
              AllOf(HasSubstr("ncu is not on PATH"), HasSubstr("administrator")));
}

TEST_F(CountedRun, NamesAMissingPermission) {
  give_profiler("==ERROR== ERR_NVGPUCTRPERM - no permission\n");
  EXPECT_THAT(counted("bin/true").counters_problem,
              HasSubstr("NVreg_RestrictProfilingToAdminUsers=0"));
}

TEST_F(CountedRun, NamesAMissingMetricAndKeepsTheOthers) {
  give_profiler(log_of({{"flux", 1000}, {"update", 500}}, "dram__bytes.sum"));
  const Program program = counted("bin/true");
  EXPECT_THAT(program.counters_problem, HasSubstr("lacks dram__bytes.sum"));
  const Speed speed = analysis_of({program}).trace.programs[0].work.kernels[0].speed;
  EXPECT_FALSE(speed.is_measured);
  EXPECT_TRUE(speed.gflops && speed.bound);
}

TEST_F(CountedRun, SaysSoIfTheProgramWasNotReached) {
  EXPECT_THAT(counted("unset LD_PRELOAD; bin/true").counters_problem,
              HasSubstr("did not reach true"));
}

TEST_F(CountedRun, OfAProgramOnTheCpuKeepsItsTrace) {
  const Finished run = trace("--counters -- heat-kokkos --size 64 --steps 5");
  if (saved().programs[0].used_gpu()) GTEST_SKIP() << "needs a Kokkos for the CPU";
  EXPECT_EQ(run.code, 0) << run.errors;
  EXPECT_THAT(run.out, HasSubstr("no kernel ran on a GPU"));
  EXPECT_TRUE(saved().complete);
}

TEST_F(CountedRun, ComesBeforeTheTracedRunSoThatTheProgramsFilesAreWhole) {
  write("job.sh", "heat-kokkos --size 256 --steps 50 >answer.txt && echo whole >>answer.txt\n");
  for (const char* commands : {"-- sh job.sh", "--native 'sh job.sh' --kokkos 'sh job.sh'"}) {
    const Finished run = trace(fmt::format("--counters --rounds 2 {}", commands));
    ASSERT_EQ(run.code, 0) << run.errors;
    EXPECT_THAT(read("answer.txt"), AllOf(HasSubstr("heat after 50 steps"), HasSubstr("whole")));
    EXPECT_TRUE(saved().complete);
    // Either the counters or the reason why there are none must reach the traced run.
    for (const Program& program : saved().programs) {
      EXPECT_TRUE(!program.counters_problem.empty() ||
                  std::ranges::any_of(program.work.kernels, [](const Kernel& kernel) {
                    return kernel.counters.has_value();
                  }));
    }
  }
}

TEST_F(CountedRun, GivesNothingToAnotherProcess) {
  Program program = looping("true");
  const Process& process = program.processes[0];
  add_counts(program,
             {{"true", 1}, sampling_of(process), launches_in_log(log_of(counted_launches))});
  EXPECT_THAT(program.counters_problem, HasSubstr("not in the traced run"));
  EXPECT_FALSE(process.work.kernels[0].counters);
}

}  // namespace
}  // namespace study::test
