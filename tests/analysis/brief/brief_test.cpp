// The brief's stages, rules and answer, on made-up results whose right values are known.
#include <gmock/gmock.h>

#include "bench/analysis/brief/limits.hpp"
#include "bench/analysis/brief/tuning_cost.hpp"
#include "bench/base/lists.hpp"
#include "bench/base/text.hpp"
#include "bench/plan/plan.hpp"
#include "bench/render/overview.hpp"
#include "common/registry.hpp"
#include "tests/support/ports.hpp"

namespace study::test {
namespace {

using testing::AllOf;
using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

Names advice_of(const std::vector<CodingRule>& rules) { return mapped(rules, &CodingRule::advice); }

std::string text_of(const Study& study) {
  return replaced(render_overview(study, {}, Format::markdown, true), "\\", "");
}

TEST(Stages, CountEachWorkloadOnceHoweverManySizesItHas) {
  const Ports ports({ported({{"a", 1}, {"b", 2}, {"c", 9}, {"c", 9}, {"c", 9}, {"c", 30}})});
  const auto summary =
      summarise(ports.stages.runs.front(), Stage::faithful_port).value_or(StageSummary{});
  EXPECT_EQ(summary.median, 2);
  EXPECT_THAT(mapped(summary.worst, [](auto* each) { return each->ratio.value; }),
              ElementsAre(30, 2, 1));
}

TEST(Stages, LeadWithTheNewestKokkosOnTheFirstGpu) {
  std::vector runs{ported({{"stencil", 5}}, "4.7.1"), ported({{"stencil", 5}}, "6.0.0"),
                   ported({{"stencil", 5}}, "5.10.0"), ported({{"stencil", 5}}, "5.2.2")};
  runs[1].context.device.name = "NVIDIA Other";
  runs[3].context.note = "a stand-in";
  const Ports ports(runs);
  EXPECT_THAT(mapped(ports.stages.runs, &StagedRun::name),
              ElementsAre("5.10.0", "5.2.2*", "4.7.1", "6.0.0 on Other"));
  EXPECT_THAT(limits_of_answer(ports.stages), Contains("5.2.2*: a stand-in."));
}

TEST(Answers, FollowFromTheLeadingRun) {
  const Ports ports({ported({{"stencil", 5}, {"lbm", 1}, {"matmul", 2}}, "5.0.2"),
                     ported({{"stencil", 1.2}, {"lbm", 1}, {"matmul", 3}}, "5.2.2")});
  EXPECT_THAT(mapped(answers(ports.stages), &Answer::sentence),
              ElementsAre(HasSubstr("takes 1.20x the time of plain CUDA in the median workload, "
                                    "and at worst 3.00x (dense matrix product)"),
                          HasSubstr("one trap is a loop with the default tile (2.73x)"),
                          HasSubstr("tuned, Kokkos takes 1.00x"), HasSubstr("build-cost")));
  EXPECT_EQ(version_sentence(ports.stages),
            "Going from Kokkos 5.0.2 to 5.2.2 lowers the as-written ratio in 1 case (stencil, from "
            "5.00x to 1.20x) and raises it in 1 case (matmul, from 2.00x to 3.00x); it leaves the "
            "best ratio about the same.");
}

TEST(Answers, BlameNoVersionForAnotherGpu) {
  std::vector runs{ported({{"stencil", 5}}, "5.0.2"), ported({{"stencil", 1}}, "5.2.2")};
  runs[1].context.device.name = "Other";
  EXPECT_THAT(version_sentence(Ports(runs).stages), HasSubstr("add a run"));
}

TEST(Rules, AreRankedByTheirGainInTheLeadingRunAndNameTheVersionsThatTheyHoldFor) {
  const auto with_gains = [](double tile, double reduction) {
    return Ports({ported({{"stencil", tile}, {"reduce2d", reduction}}, "5.0.2"),
                  ported({{"stencil", 1}, {"reduce2d", reduction}}, "5.2.2")});
  };
  EXPECT_THAT(advice_of(with_gains(5, 3).stages.rules.worthwhile),
              ElementsAre(HasSubstr("Reduce"), HasSubstr("a tile")));
  EXPECT_THAT(advice_of(Ports({ported({{"stencil", 5}, {"reduce2d", 3}})}).stages.rules.worthwhile),
              ElementsAre(HasSubstr("a tile"), HasSubstr("Reduce")));
  EXPECT_THAT(text_of(with_gains(4.95, 1).study),
              AllOf(HasSubstr("in stencil: 5.00x with 5.0.2 (CUDA too, 1.11x); none with 5.2.2"),
                    HasSubstr("+ const Kokkos::MDRangePolicy tiled("),
                    HasSubstr("Do not bother to reduce over a flat range")));
}

TEST(Rules, ThatTheNoiseLeavesInDoubtAreInNeitherList) {
  Results results = ported({{"stencil", 1.5}});
  results.rows[3].samples = {800, 800, 800, 800, 1500, 1500, 1500, 1500, 1500, 1500, 1500, 1500};
  const Ports ports({results});
  EXPECT_TRUE(ports.stages.rules.worthwhile.empty() && ports.stages.rules.not_worthwhile.empty());
}

TEST(Rules, SayWhereTheyLose) {
  EXPECT_THAT(
      text_of(Ports({ported({{"stencil", 5}, {"stencil", 0.8}})}).study),
      AllOf(HasSubstr("can lose (0.81x in stencil 2)"), HasSubstr("elsewhere as little as 0.81x")));
}

TEST(Rules, ThatHelpCudaAsMuchAreGeneralAdviceAndLeaveTheBrief) {
  Results results = ported({{"stencil", 4}});
  results.rows[1].samples.assign(12, 4000);  // the textbook kernel at its usual block
  const Ports ports({results});
  EXPECT_THAT(advice_of(ports.stages.rules.general), ElementsAre(HasSubstr("a tile")));
  EXPECT_TRUE(make_brief(ports.stages, {}).rules.empty());
  EXPECT_THAT(answers(ports.stages).at(1).sentence, HasSubstr("No call or default"));
}

TEST(Rules, ComeFromAUsersOwnVariantsToo) {
  Results results = ported({{"flux", 2.97}});
  results.rows[4].summary = "a chosen tile";
  EXPECT_THAT(text_of(Ports({results}).study),
              AllOf(HasSubstr("Rule 1. Write flux as its variant mdrange-tiled (a chosen tile)."),
                    HasSubstr("3.00x with 5.2.2"), Not(HasSubstr("variant tuned"))));
}

TEST(Rules, OfTheSuiteAreRegisteredWithCodeThatFitsTheBrief) {
  for (const RegisteredWorkload& workload : workloads()) {
    EXPECT_NO_THROW(check_registration(workload));
    EXPECT_NE(workload.title, "") << workload.name;
    for (const DeclaredRule& rule : workload.rules) {
      if (rule.example.empty()) continue;
      for (const char* side : {"before", "after"})
        EXPECT_THAT(marked_lines(rule_examples().front().text, rule.example, side),
                    AllOf(testing::SizeIs(AllOf(testing::Ge(1U), testing::Le(3U))),
                          testing::Each(Not(HasSubstr("// [")))))
            << rule.example;
    }
  }
}

Results with_restrict(const std::string& kokkos_version, double gain) {
  Results results = ported({{"spmv", 0.99 * gain}}, kokkos_version);
  results.rows[3].variant = "range";
  results.rows[4].variant = "range-restrict";
  return results;
}

TEST(Rules, OnMemoryTraitsSayWhichKokkosIgnoresThem) {
  EXPECT_THAT(text_of(Ports({with_restrict("5.0.2", 1.2)}).study),
              AllOf(HasSubstr("Kokkos 5.0.2 ignores memory traits, so there it changes nothing to "
                              "mark Views Restrict."),
                    Not(HasSubstr("Rule 1")), Not(HasSubstr("bother to mark"))));
  EXPECT_THAT(text_of(Ports({with_restrict("5.2.2", 1.2), with_restrict("4.7.1", 1)}).study),
              AllOf(HasSubstr("mark Views Restrict (1.00x with 4.7.1)"),
                    HasSubstr("Kokkos 5.2.2 ignores")));
}

TEST(Rules, OnMemoryTraitsAreJudgedWhereKokkosHonoursThem) {
  Results legacy_views = with_restrict("5.0.2", 1.2);
  legacy_views.context.kokkos_options = Names{"Kokkos_ENABLE_IMPL_VIEW_LEGACY"};
  for (const Results& run : {with_restrict("4.7.1", 1.2), legacy_views})
    EXPECT_THAT(text_of(Ports({run}).study),
                AllOf(HasSubstr("Rule 1. Mark Views Restrict."), Not(HasSubstr("memory traits"))));
}

TEST(Limits, NameAWeakBaselineAndRunsThatDoNotCompare) {
  std::vector runs{ported({{"stencil", 5}, {"lbm", 1}}, "5.2.2"),
                   ported({{"stencil", 5}}, "5.0.2")};
  runs[1].context.build.commit = "other";
  for (Row& row : runs[1].rows) row.should_reach_ceiling = true;
  EXPECT_THAT(join(limits_of_answer(Ports(runs).stages), " "),
              AllOf(HasSubstr("WEAK BASELINE in stencil with 5.0.2: "),
                    HasSubstr("5.0.2 ran other cases than 5.2.2"),
                    HasSubstr("5.0.2 ran another commit"), HasSubstr("No vendor's library ran")));
}

TEST(TuningCost, CountsWhatTheWinnerUsesAndTheFirstPortDoesNot) {
  const std::string cuda = R"code(
      namespace {
      __global__ void plain() { common(); }
      Work textbook() { plain<<<1, 1>>>(); }
      template <int n = 2>
      __global__ void __launch_bounds__(256, 2) fast() {  // a comment {
        common(); Tile tile; sum();
      }
      Work unused() { return "}"; }
      Work best_of_all() { fast<2><<<1, 1>>>(); }
      STUDY_NATIVE_VARIANT(Problem, best_of_all<2>, .name = "tuned",
                           .summary = "unused()");
      }  // namespace)code";
  const std::string kokkos = R"code(
      Work mdrange() { common(); }
      Work team() {
      }
      STUDY_KOKKOS_VARIANT(Problem, team);
      Work tuned(Team team) { team.rank(); sum(Tile{}); })code";
  const std::string shared = "void common() {}\nstruct Tile : Base {\nint a;\n};";
  Results results = ported({{"stencil", 5}});
  results.sources = {{"stencil", Impl::native, "native/a.cu", cuda},
                     {"stencil", Impl::kokkos, "kokkos/a.cpp", kokkos},
                     {"stencil", Impl::native, "common/a.hpp", shared, true},
                     {"stencil", Impl::native, "native/sum.cuh", "int sum() {\n}", true}};
  EXPECT_THAT(tuning_costs(Ports({results}).stages),
              ElementsAre(testing::FieldsAre("stencil", 4 + 1 + 3 + 2, 1 + 3, 3)));
  results.sources.erase(results.sources.begin());
  EXPECT_THAT(text_of(Ports({results}).study), HasSubstr("No count"));
}

}  // namespace
}  // namespace study::test
