// The verdict on two versions, and what changed between two traces.
#include "bench/analysis/gates/trace_comparison.hpp"

#include "bench/analysis/gates/gate.hpp"
#include "tests/support/gates.hpp"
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
  EXPECT_THAT(gate(5),
              decides(false, HasSubstr("3 records of the Kokkos version had to be dropped")));
  kokkos.processes[0].gpu = {};
  EXPECT_THAT(gate(5).message, HasSubstr("only the native version used a GPU"));
  EXPECT_THAT(overhead_gate({analysis_of({kokkos})}, 5, {}).message, HasSubstr("nothing to judge"));
}

TEST(TraceComparison, FailsItsGateForASlowerProgramOrLargeKernel) {
  const Program before = timed(1e6, "5.0.2");
  EXPECT_TRUE(slowdown(before, timed(1.03e6, "5.2.2")).passed);
  EXPECT_TRUE(slowdown(before, timed(0.5e6, "5.2.2")).passed);
  EXPECT_THAT(slowdown(before, timed(1.1e6, "5.2.2")),
              decides(false, HasSubstr("step: 1.10x slower")));
  EXPECT_TRUE(
      slowdown(before, program_of({gpu_kernel("step", 100, 1e6), gpu_kernel("tiny", 100, 2e4)}))
          .passed);
}

TEST(TraceComparison, PassesNoGateOnAFailedRunOrAnotherProgram) {
  const Program before = timed(1e6, "5.0.2");
  Program failed = timed(0.1e6, "5.0.2");
  failed.exit = 1;
  EXPECT_THAT(slowdown(before, failed, {Doubt::failed}),
              decides(false, HasSubstr("nothing to judge")));
  EXPECT_THAT(slowdown(before, program_of({gpu_kernel("other", 1, 10)})),
              decides(false, HasSubstr("share no kernel")));
}

Program looping(double loop_us, double set_up_us, Index steps = 100) {
  return with_loop(program_of({gpu_kernel("step", steps, loop_us)}), steps, set_up_us);
}

TEST(TraceComparison, TakesAStepToLastAsLongAsItsSlowestRank) {
  EXPECT_THAT(slowdown(ranks_of({{9e5}, {9e5}}), ranks_of({{17e5}, {1e5}})),
              decides(false, HasSubstr("the time loop: 1.80x slower")));
}

TEST(TraceComparison, JudgesTheLoopBehindALongSetUpAndTheWholeRunToo) {
  EXPECT_THAT(slowdown(looping(1e5, 1e6), looping(1.45e5, 1e6)),
              decides(false, HasSubstr("the time loop: 1.45x slower")));
  EXPECT_THAT(slowdown(looping(1e5, 5e5), looping(1e5, 2.5e6)),
              decides(false, HasSubstr("the whole run")));
  EXPECT_TRUE(slowdown(looping(1e5, 5e5), looping(1e5, 8e5)).passed);
}

TEST(TraceComparison, DoubtsOtherStepsButAllowsForAWarmUp) {
  EXPECT_THAT(slowdown(looping(1e5, 1e6), looping(0.9e5, 1e6, 50)),
              decides(false, HasSubstr("the steps went from 100 to 50")));
  EXPECT_TRUE(slowdown(looping(1e5, 1e6), looping(1.01e5, 1e6, 101)).passed);
}

testing::Matcher<Gate> is_in_doubt_for(const std::string& id) {
  return decides(false, HasSubstr("is in doubt for '" + id + "'"));
}

TEST(TraceComparison, DoubtsALargeKernelThatIsGoneRenamedOrLaunchedLessOften) {
  const Kernel flux = gpu_kernel("flux", 100, 1e5);
  const auto of = [](const std::vector<Kernel>& kernels) {
    return with_loop(program_of(kernels), 100);
  };
  const Program before = of({flux, gpu_kernel("solve", 1000, 1e4)});
  for (const Program& after : {of({flux}), of({flux, gpu_kernel("relax", 1000, 1.1e4)}),
                               of({flux, gpu_kernel("solve", 500, 9e3)})}) {
    EXPECT_THAT(slowdown(before, after), is_in_doubt_for("different-work"));
    EXPECT_TRUE(slowdown(before, after, {Doubt::different_work}).passed);
  }
}

TEST(TraceGates, DoubtAnotherGpuTheWrongCommandsAndUnnamedKernels) {
  const auto overhead = [](const Program& native, const Program& kokkos) {
    return overhead_gate({analysis_of({native, kokkos})}, 5, {});
  };
  const Program native = timed(1e6, "");
  const Program kokkos = timed(1e6, "5.0.2");
  Program elsewhere = kokkos;
  elsewhere.processes[0].gpu.name = "a faster GPU";
  EXPECT_THAT(overhead(native, elsewhere), is_in_doubt_for("other-gpu"));
  EXPECT_THAT(slowdown(kokkos, elsewhere), is_in_doubt_for("other-gpu"));

  Program cuda_again = native;
  cuda_again.role = Role::kokkos;
  EXPECT_THAT(overhead(native, cuda_again), is_in_doubt_for("wrong-commands"));
  EXPECT_THAT(
      overhead(native,
               {.role = Role::kokkos, .wall_samples = kokkos.wall_samples, .traced_wall_us = 1e3}),
      is_in_doubt_for("wrong-commands"));

  const Program unnamed =
      program_of({gpu_kernel("step", 100, 1e6), gpu_kernel("(others)", 100, 1e6)});
  EXPECT_THAT(slowdown(unnamed, unnamed), is_in_doubt_for("incomplete"));
}

TEST(TraceGates, DoubtALongerLoopThatWouldGiveAnotherVerdict) {
  const auto overhead = [](Index rounds, double native_us, double kokkos_us) {
    std::vector<Program> both;
    for (const auto& [version, total_us] : {std::pair{"", native_us}, {"5.0.2", kokkos_us}}) {
      Program& program = both.emplace_back(with_loop(timed(1e6, version), 32));
      program.loop_samples.assign(6, 1e6);
      program.loop.value().others = {{"solve", rounds, total_us, PhaseKind::set_up}};
    }
    return overhead_gate({analysis_of(both)}, 5, {});
  };
  EXPECT_THAT(overhead(60, 7e6, 10.5e6), is_in_doubt_for("other-loop"));
  EXPECT_THAT(overhead(60, 10.5e6, 7e6), is_in_doubt_for("other-loop"));
  EXPECT_TRUE(overhead(60, 7e6, 7.2e6).passed) << "either loop gives this verdict";
  EXPECT_TRUE(overhead(5, 7e6, 10.5e6).passed) << "so few rounds are a set-up";
  EXPECT_TRUE(overhead(60, 0.2e6, 0.9e6).passed) << "and so is a shorter loop";
}

TEST(TraceComparison, FailsIfEveryRoundOfCloverLeafIsSlower) {
  for (const std::string name : {"cloverleaf-kokkos-5.0.2", "cloverleaf-kokkos-5.2.2"}) {
    const Program before = recorded("results/traces/" + name).trace.programs.back();
    Program after = before;
    EXPECT_TRUE(slowdown(before, after).passed);
    for (double& round_us : after.wall_samples) round_us *= 1.15;
    EXPECT_FALSE(slowdown(before, after).passed) << name;
  }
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
  EXPECT_THAT(overhead_gate({both}, 5, {}), decides(false, HasSubstr("not every round")));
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
