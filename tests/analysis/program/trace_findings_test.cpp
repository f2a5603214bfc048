// The rules on whole programs: on traces that an H100 recorded, and on made-up ones.
#include <gmock/gmock.h>

#include "tests/support/traces.hpp"

namespace study::test {
namespace {

using testing::AnyOf;
using testing::Each;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

Program program_in(const std::string& path) { return recorded(path).trace.programs.back(); }
Program heat(const std::string& name) { return program_in("tests/data/traces/heat-" + name); }

Program analysed(const std::vector<Program>& programs) {
  return analysis_of(programs).trace.programs.back();
}

// 100 launches of a millisecond each.
TracedKernel shaped(KernelLaunch launch, double reached_bytes = 0) {
  TracedKernel kernel = gpu_kernel("flux", 100, 1e5);
  kernel.policy = PolicyKind::mdrange;
  launch.count = kernel.launches;
  kernel.shapes = {{launch, kernel.total_us, reached_bytes}};
  return kernel;
}

// Memory would allow it 0.4 ms.
TracedKernel with_default_tile() {
  return shaped({.grid = {2000, 1000}, .block = {16, 2}}, 0.4 * 0.85 * 3e9);
}

Operation in_the_loop(OperationKind kind, const std::string& name, double idle_us) {
  return {.kind = kind, .name = name, .count = 100, .repeats = 99, .idle_us = idle_us};
}

TEST(RecordedTrace, OfAHealthyProgramHasNoFinding) {
  const TraceAnalysis both = recorded("tests/data/traces/heat-both");
  for (const Program& program : both.trace.programs) {
    EXPECT_EQ(program.work.kernels.back().launches, 200);
    EXPECT_THAT(ids_of(program), IsEmpty());
  }
}

TEST(RecordedTrace, ShowsTheOneFaultThatAFlagSwitchedOn) {
  const std::vector<std::array<std::string, 3>> faults{
      {"small-tile", "small-tile", "16x2"},
      {"narrow-reduction", "narrow-reduction", "256 blocks of 256 threads"},
      {"few-blocks", "few-blocks", "32 blocks for 132 multiprocessors"},
      {"spill", "spills", "256 B of local memory"},
      {"split-edges", "launch-bound", "launches of 1 kernel"},
      {"fence", "fences", "600 fences"},
      {"host-result", "host-results", "the result of 'sum_heat' in time loop"},
      {"allocate", "allocation-in-loop", "199 allocations in the time loop (26.7 GB)"},
      {"copy", "copy-in-loop", "plate (Cuda) -> saved plate (Host)'"}};
  for (const auto& [flag, id, evidence] : faults) {
    const Program program = heat(flag);
    ASSERT_THAT(ids_of(program), ElementsAre(id)) << flag;
    EXPECT_THAT(program.findings[0].evidence, HasSubstr(evidence));
    EXPECT_EQ(program.findings[0].saving_us.has_value(), id != "few-blocks" && id != "spills");
  }
}

TEST(RecordedTrace, EstimatesWhatTheHealthyProgramSaves) {
  for (const char* flag : {"small-tile", "narrow-reduction", "copy"}) {
    const Program program = heat(flag);
    const double saved_us = program.working_us() - heat("both").working_us();
    EXPECT_NEAR(program.findings.at(0).saving_us.value_or(0), saved_us, 0.2 * saved_us) << flag;
  }
}

TEST(RecordedTrace, OfCloverLeafBlamesTheReductionAndThenTheTiles) {
  const Program program = program_in("results/traces/cloverleaf-kokkos-5.0.2");
  ASSERT_THAT(at_most(2, ids_of(program)), ElementsAre("narrow-reduction", "small-tile"));
  EXPECT_EQ(program.findings[0].kernel, "calc_dt");

  const Program tiled = program_in("results/traces/cloverleaf-tiled-kokkos-5.0.2");
  EXPECT_THAT(ids_of(tiled), Each(Not(AnyOf("narrow-reduction", "small-tile"))));
  const double saved_us = program.work.activity.kernel_us - tiled.work.activity.kernel_us;
  EXPECT_NEAR(program.findings[0].saving_us.value_or(0) + program.findings[1].saving_us.value_or(0),
              saved_us, 0.2 * saved_us);
}

TEST(RecordedTrace, OfCloverLeafWithTodaysKokkosHasOnlyItsCopiesAsALargeFinding) {
  const Program program = program_in("results/traces/cloverleaf-kokkos-5.2.2");
  const auto large = all_where(program.findings, [&](const Finding& finding) {
    return finding.saving_us.value_or(finding.covers_us) > 0.05 * program.run_us();
  });
  ASSERT_THAT(mapped(large, &Finding::id), ElementsAre("copy-in-loop"));
  EXPECT_TRUE(large[0].in_both_versions);
}

TEST(TraceFinding, AdvisesAnUpgradeOnlyWhereOneHelps) {
  const auto tile_remedy = [](const std::string& version) {
    return analysed({program_of({with_default_tile()}, {}, version)}).findings.at(0).remedy;
  };
  EXPECT_THAT(tile_remedy("4.7.1"), HasSubstr("upgrade to Kokkos 5.2"));
  EXPECT_THAT(tile_remedy("5.2.2"), Not(HasSubstr("upgrade")));

  const auto wait_remedy = [](const std::string& version) {
    const Operation wait = in_the_loop(OperationKind::fence, wait_in_launch, 2e4);
    return analysed({program_of({gpu_kernel("a", 100, 1e5)}, {wait}, version)})
        .findings.at(0)
        .remedy;
  };
  EXPECT_THAT(wait_remedy("4.7.1"), HasSubstr("upgrade Kokkos"));
  EXPECT_THAT(wait_remedy("5.0.2"), Not(HasSubstr("upgrade")));
}

TEST(TraceFinding, TrustsATwinsTimeOverTheModelUnlessTheTwinIsNoFaster) {
  const auto saving_us = [](const std::vector<Program>& programs) {
    return analysed(programs).findings.at(0).saving_us.value_or(0);
  };
  const Program kokkos = program_of({with_default_tile()});
  const auto twin = [](double us) { return program_of({gpu_kernel("flux", 100, us)}, {}, ""); };
  EXPECT_NEAR(saving_us({kokkos}), 6e4, 1);
  EXPECT_NEAR(saving_us({twin(5e4), kokkos}), 5e4, 1);
  EXPECT_NEAR(saving_us({twin(11e4), kokkos}), 6e4, 1);
}

TEST(TraceFinding, OnRegistersHasNoEstimateAndSparesAKernelAtItsMemoryFloor) {
  const KernelLaunch fat{.grid = {9000}, .block = {256}, .registers = 200, .occupancy = 0.125};
  const Program program = analysed({program_of({shaped(fat)})});
  ASSERT_THAT(ids_of(program), ElementsAre("register-limited"));
  EXPECT_FALSE(program.findings[0].saving_us);
  EXPECT_THAT(ids_of(analysed({program_of({shaped(fat, 2e9)})})), IsEmpty());
}

TEST(TraceFinding, OnACheckedKokkosIsAlwaysShown) {
  Program program = program_of({gpu_kernel("a", 1, 10)});
  program.processes[0].kokkos_checks = {"KOKKOS_ENABLE_DEBUG_BOUNDS_CHECK"};
  EXPECT_THAT(ids_of(analysed({program})), ElementsAre("checked-build"));
}

TEST(TraceFinding, NeedsALoopAndTwoPercentOfTheWorkingTime) {
  const auto ids = [](const Operation& fence) {
    return ids_of(analysed({program_of({gpu_kernel("a", 100, 1e5)}, {fence})}));
  };
  Operation fence = in_the_loop(OperationKind::fence, "f", 2100);
  EXPECT_THAT(ids(fence), ElementsAre("fences"));
  fence.repeats = 7;
  EXPECT_THAT(ids(fence), IsEmpty());
  EXPECT_THAT(ids(in_the_loop(OperationKind::fence, "f", 2000)), IsEmpty());
}

TEST(TraceFinding, ThatBothVersionsShareComesLastHoweverLarge) {
  const auto with_fences = [](const TracedKernel& kernel, double idle_us, const char* version) {
    return program_of({kernel}, {in_the_loop(OperationKind::fence, "f", idle_us)}, version);
  };
  const auto ids = [&](double native_idle_us) {
    return ids_of(analysed({with_fences(gpu_kernel("flux", 100, 5e4), native_idle_us, ""),
                            with_fences(with_default_tile(), 2e5, "5.0.2")}));
  };
  EXPECT_THAT(ids(1.5e5), ElementsAre("small-tile", "fences"));
  EXPECT_THAT(ids(0.5e5), ElementsAre("fences", "small-tile"));
}

}  // namespace
}  // namespace study::test
