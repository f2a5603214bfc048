// How a program's findings are estimated and ranked: in traces that an H100 recorded, and in
// made-up ones.
#include "tests/support/rules.hpp"

namespace study::test {
namespace {

using testing::AnyOf;
using testing::Each;

Program program_in(const TraceAnalysis& analysis) { return analysis.trace.programs.back(); }

TEST(RecordedTrace, OfAHealthyProgramHasNoFault) {
  const TraceAnalysis both = heat("both");
  for (const Program& program : both.trace.programs) {
    EXPECT_EQ(program.work.kernels.back().launches, 200);
    EXPECT_THAT(faults_among(findings_in_words(both, program)), IsEmpty());
  }
}

TEST(RecordedTrace, EstimatesWhatTheHealthyProgramSaves) {
  for (const char* flag : {"small-tile", "narrow-reduction", "copy"}) {
    const double saved_us =
        program_in(heat(flag)).working_us() - program_in(heat("both")).working_us();
    EXPECT_NEAR(findings_in(heat(flag)).at(0).saving_us.value_or(0), saved_us, 0.2 * saved_us)
        << flag;
  }
}

TEST(RecordedTrace, OfCloverLeafBlamesTheReductionAndThenTheTiles) {
  const TraceAnalysis plain = recorded("results/traces/cloverleaf-kokkos-5.0.2");
  ASSERT_THAT(at_most(2, ids_of(plain)), ElementsAre("narrow-reduction", "small-tile"));
  const auto findings = findings_in(plain);
  EXPECT_EQ(findings[0].kernel, "calc_dt");

  const TraceAnalysis tiled = recorded("results/traces/cloverleaf-tiled-kokkos-5.0.2");
  EXPECT_THAT(ids_of(tiled), Each(Not(AnyOf("narrow-reduction", "small-tile"))));
  const double saved_us =
      program_in(plain).work.activity.kernel_us - program_in(tiled).work.activity.kernel_us;
  EXPECT_NEAR(findings[0].saving_us.value_or(0) + findings[1].saving_us.value_or(0), saved_us,
              0.2 * saved_us);
}

TEST(RecordedTrace, OfCloverLeafWithTodaysKokkosHasOnlyItsCopiesAsALargeFinding) {
  const TraceAnalysis analysis = recorded("results/traces/cloverleaf-kokkos-5.2.2");
  const auto large =
      all_where(faults_among(findings_in(analysis)), [&](const FindingText& finding) {
        return finding.saving_us.value_or(finding.covers_us) > 0.05 * program_in(analysis).run_us();
      });
  ASSERT_THAT(mapped(large, &FindingText::id), ElementsAre("pageable-copy"));
  EXPECT_TRUE(large[0].in_both_versions);
}

TEST(RecordedTrace, SharesAKernelsFaultOnlyIfItsPartnerHasItToo) {
  const auto first_finding = [](const std::string& program) {
    return findings_in(recorded("results/traces/" + program + "-kokkos-5.0.2")).at(0);
  };
  for (const auto& [program, is_shared] : {std::pair{"stencil", true}, {"transpose", false}}) {
    EXPECT_EQ(first_finding(program).id, "strided-access") << program;
    EXPECT_EQ(first_finding(program).in_both_versions, is_shared) << program;
  }
}

TEST(TraceFinding, TrustsATwinsTimeOverTheModelUnlessTheTwinIsNoFaster) {
  const auto saving_us = [](const std::vector<Program>& programs) {
    return findings_in(analysis_of(programs)).at(0).saving_us.value_or(0);
  };
  const Program kokkos = program_of({with_default_tile()});
  const auto twin = [](double us) { return program_of({gpu_kernel("flux", 100, us)}, {}, ""); };
  EXPECT_NEAR(saving_us({kokkos}), 6e4, 1);
  EXPECT_NEAR(saving_us({twin(5e4), kokkos}), 5e4, 1);
  EXPECT_NEAR(saving_us({twin(11e4), kokkos}), 6e4, 1);
}

TEST(TraceFinding, NeedsALoopAndTwoPercentOfTheWorkingTime) {
  Operation fence = repeated(OperationKind::fence, "f", 2100);
  EXPECT_EQ(found_among({fence}).at(0).id, "fences");
  fence.repeats = 7;
  EXPECT_THAT(found_among({fence}), IsEmpty());
  EXPECT_THAT(found_among({repeated(OperationKind::fence, "f", 2000)}), IsEmpty());
}

TEST(TraceFinding, OutsideTheLoopNamesItsPhaseAndComesLastHoweverLarge) {
  const Program in_loop =
      program_of({at_the_ceiling()}, {repeated(OperationKind::fence, "f", 1e4)});
  const TracedWork set_up{.operations = {repeated(OperationKind::deep_copy, "table", 5e5, 1e6)}};
  const auto findings = findings_in(analysis_of({with_loop(in_loop, 100, 1e6, set_up)}));
  EXPECT_THAT(mapped(findings, &FindingText::evidence),
              ElementsAre(HasSubstr("fences in the time loop"),
                          HasSubstr("copies and fills in the set-up")));
}

TEST(TraceFinding, ThatBothVersionsShareComesLastHoweverLarge) {
  const auto with_fences = [](const Kernel& kernel, double idle_us, const char* version) {
    return program_of({kernel}, {repeated(OperationKind::fence, "f", idle_us)}, version);
  };
  const auto ids = [&](double native_idle_us) {
    return ids_of(analysis_of({with_fences(gpu_kernel("flux", 100, 5e4), native_idle_us, ""),
                               with_fences(with_default_tile(), 2e5, "5.0.2")}));
  };
  EXPECT_THAT(ids(1.5e5), ElementsAre("small-tile", "fences"));
  EXPECT_THAT(ids(0.5e5), ElementsAre("fences", "small-tile"));
}

}  // namespace
}  // namespace study::test
