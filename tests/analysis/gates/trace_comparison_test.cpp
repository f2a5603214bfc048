// The verdict on two versions, and what changed between two traces.
#include "bench/analysis/gates/trace_comparison.hpp"

#include "bench/analysis/gates/gate.hpp"
#include "tests/support/traces.hpp"

namespace study::test {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;

Program timed(double step_us, const std::string& kokkos_version) {
  Program program =
      program_of({gpu_kernel("step", 100, step_us), gpu_kernel("tiny", 100, step_us / 100)}, {},
                 kokkos_version);
  program.wall_samples.assign(6, 0.9e6 + 1.01 * step_us);
  return program;
}

Gate slowdown(const Program& before, const Program& after, const Waivers& waived = {}) {
  const TraceAnalyses both{analysis_of({before}), analysis_of({after})};
  return slowdown_gate(compare_traces(both[0], both[1]), 5, waived);
}

TEST(TraceVerdict, SplitsTheGapIntoPartsThatAddUp) {
  Program kokkos = timed(2e6, "5.0.2");
  kokkos.traced_wall_us += 5e4;
  const auto verdict =
      analysis_of({timed(1e6, ""), kokkos}).derived.verdict.value_or(TraceVerdict{});
  EXPECT_DOUBLE_EQ(verdict.ratio.value, 2.92 / 1.91);
  EXPECT_EQ(verdict.outcome, "slower");
  EXPECT_THAT(
      mapped(verdict.parts, [](const GapPart& part) { return part.kokkos_us - part.native_us; }),
      ElementsAre(1.01e6, 0, 0, 5e4, -5e4));
}

TEST(TraceVerdict, PassesAGateOnlyWithinItsLimitAndWithoutADoubt) {
  Program kokkos = timed(1.02e6, "5.0.2");
  const auto gate = [&](double limit) {
    return overhead_gate({analysis_of({timed(1e6, ""), kokkos})}, limit, {});
  };
  EXPECT_TRUE(gate(5).passed);
  EXPECT_FALSE(gate(0.5).passed);
  kokkos.processes[0].dropped_records = 3;
  EXPECT_THAT(gate(5), testing::FieldsAre(
                           false, HasSubstr("3 records of the Kokkos version had to be dropped")));
  kokkos.processes[0].gpu = {};
  EXPECT_THAT(gate(5).message, HasSubstr("only the native version used a GPU"));
  EXPECT_THAT(overhead_gate({analysis_of({kokkos})}, 5, {}).message, HasSubstr("nothing to judge"));
}

TEST(TraceComparison, FailsItsGateForASlowerProgramOrLargeKernel) {
  const Program before = timed(1e6, "5.0.2");
  EXPECT_TRUE(slowdown(before, timed(1.03e6, "5.2.2")).passed);
  EXPECT_TRUE(slowdown(before, timed(0.5e6, "5.2.2")).passed);
  EXPECT_THAT(slowdown(before, timed(1.1e6, "5.2.2")),
              testing::FieldsAre(false, HasSubstr("step: 1.10x slower")));
  EXPECT_TRUE(
      slowdown(before, program_of({gpu_kernel("step", 100, 1e6), gpu_kernel("tiny", 100, 2e4)}))
          .passed);
}

TEST(TraceComparison, PassesNoGateOnAFailedRunOrAnotherProgram) {
  const Program before = timed(1e6, "5.0.2");
  Program failed = timed(0.1e6, "5.0.2");
  failed.exit = 1;
  EXPECT_THAT(slowdown(before, failed, {Doubt::failed}),
              testing::FieldsAre(false, HasSubstr("nothing to judge")));
  EXPECT_THAT(slowdown(before, program_of({gpu_kernel("other", 1, 10)})),
              testing::FieldsAre(false, HasSubstr("share no kernel")));
}

Program looping(double loop_us, double set_up_us, Index steps = 100) {
  return with_loop(program_of({gpu_kernel("step", steps, loop_us)}), steps, set_up_us);
}

TEST(TraceComparison, JudgesTheLoopBehindALongSetUpAndTheWholeRunToo) {
  EXPECT_THAT(slowdown(looping(1e5, 1e6), looping(1.45e5, 1e6)),
              testing::FieldsAre(false, HasSubstr("the time loop: 1.45x slower")));
  EXPECT_THAT(slowdown(looping(1e5, 5e5), looping(1e5, 2.5e6)),
              testing::FieldsAre(false, HasSubstr("the whole run")));
  EXPECT_TRUE(slowdown(looping(1e5, 5e5), looping(1e5, 8e5)).passed);
}

TEST(TraceComparison, DoubtsOtherStepsButAllowsForAWarmUp) {
  EXPECT_THAT(slowdown(looping(1e5, 1e6), looping(0.9e5, 1e6, 50)),
              testing::FieldsAre(false, HasSubstr("the steps went from 100 to 50")));
  EXPECT_TRUE(slowdown(looping(1e5, 1e6), looping(1.01e5, 1e6, 101)).passed);
}

TEST(TraceVerdict, DoubtsWorkThatOnlyOneVersionDoes) {
  const auto doubts = [](const std::vector<Kernel>& kokkos) {
    const Program native =
        program_of({gpu_kernel("flux", 100, 1e5), gpu_kernel("solve", 1000, 1e5)}, {}, "");
    return mapped(
        analysis_of({with_loop(native, 100), with_loop(program_of(kokkos), 100)}).derived.caveats,
        &Caveat::evidence);
  };
  const Kernel flux = gpu_kernel("flux", 100, 1e5);
  EXPECT_THAT(doubts({flux, gpu_kernel("solve", 1020, 2e5)}), testing::IsEmpty());
  EXPECT_THAT(doubts({flux, gpu_kernel("solve", 500, 1e5)}),
              ElementsAre(HasSubstr("'solve' ran 500 times")));
  EXPECT_THAT(doubts({flux}), ElementsAre(HasSubstr("only the native version runs 'solve'")));
}

TEST(TraceVerdict, IsDoubtedIfTheRoundsDidNotTimeTheLoop) {
  const TraceAnalysis both =
      analysis_of({with_loop(timed(1e6, ""), 100), with_loop(timed(1e6, "5.0.2"), 100)});
  EXPECT_THAT(overhead_gate({both}, 5, {}),
              testing::FieldsAre(false, HasSubstr("not every round")));
}

TEST(TraceVerdict, DoesNotDoubtAPortThatLacksTheSecondPassOfAReduction) {
  const Kernel dot = gpu_kernel("dot", 10'000, 1e5);
  const Program native = program_of({dot, gpu_kernel("finish", 10'000, 3e4)}, {}, "");
  EXPECT_THAT(
      analysis_of({with_loop(native, 100), with_loop(program_of({dot}), 100)}).derived.caveats,
      testing::IsEmpty());
}

TEST(TraceComparison, SaysWhatChangedInALaunch) {
  Kernel kernel = gpu_kernel("step", 100, 1e6);
  kernel.shapes = {{{{9}, {16, 2}, 30}, 1e6}};
  const TraceAnalysis before = analysis_of({program_of({kernel})});
  kernel.shapes[0].launch.block = {64, 4};
  const TraceAnalysis after = analysis_of({program_of({kernel})});
  EXPECT_THAT(mapped(compare_traces(before, after).changes, &TimeChange::launch_change),
              Contains("block 16x2 -> 64x4"));
}

}  // namespace
}  // namespace study::test
