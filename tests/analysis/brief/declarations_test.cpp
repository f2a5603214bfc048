// A user's workload in the brief, from its describe() to a report by a program that never saw it.
#include <nlohmann/json.hpp>

#include "bench/plan/plan.hpp"
#include "bench/render/render.hpp"
#include "tests/support/harness.hpp"
#include "tests/support/ports.hpp"
#include "tests/support/shell.hpp"

namespace study::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

class UsersWorkload : public InFolder {
 protected:
  UsersWorkload() {
    for (const char* name : {"mdrange", "mdrange-tiled"})
      flux.variants.push_back({{.name = name}, Impl::kokkos});
  }
  ~UsersWorkload() override { workloads().pop_back(); }

  std::string report(const Results& results, const std::string& more = "") const {
    write("run.json", render_json(results));
    return study("report run.json --format table --detail " + more + " | tr -s ' \n' ' '").out;
  }

  RegisteredWorkload& flux = workloads().emplace_back(RegisteredWorkload{
      {.name = "flux",
       .title = "fluxes across <cell> faces",
       .gpu_sizes = {{8}},
       .host_sizes = {{8}},
       .form = Form::loop_2d,
       .rules = {
           {.advice = "Sweep along the faces", .before = "mdrange", .after = "mdrange-tiled"}}}});
};

TEST_F(UsersWorkload, GivesTheBriefItsTitleAndItsRule) {
  EXPECT_THAT(report(ported({{"flux", 2.97}})),
              AllOf(HasSubstr("flux fluxes across <cell> faces"),
                    HasSubstr("Rule 1. Sweep along the faces. It gains in flux: 3.00x"),
                    HasSubstr("+ Policy(begin, end, {128, 1})"), Not(HasSubstr("Write flux as"))));
}

TEST_F(UsersWorkload, StandsForTheTracedKernelsOfItsForm) {
  const std::string trace = R"("$source/results/traces/cloverleaf-kokkos-5.0.2.json")";
  EXPECT_THAT(report(ported({{"flux", 2.97}}), trace), HasSubstr("Measure before you follow it"));
  flux.rules[0].applies_to = "a sweep across the faces";
  EXPECT_THAT(report(ported({{"flux", 2.97}}), trace),
              AllOf(HasSubstr("It gains most from rule 1."), HasSubstr("% flux ")));
  flux.form = Form::none;
  EXPECT_THAT(report(ported({{"flux", 2.97}}), trace), HasSubstr("there is no projection"));
}

TEST_F(UsersWorkload, JoinsTheSuitesRuleOfTheSameWords) {
  flux.rules[0].advice = "Give an MDRangePolicy a tile";
  const Ports ports({ported({{"stencil", 2}, {"flux", 3}})});
  ASSERT_EQ(ports.stages.rules.worthwhile.size(), 1U);
  EXPECT_EQ(ports.stages.rules.worthwhile[0].by_run[0].size(), 2U);
}

TEST_F(UsersWorkload, ShowsItsMarkedCodeUnlessItsFileHoldsNoSource) {
  flux.rules[0].example = "sweep";
  Results results = ported({{"flux", 3}});
  EXPECT_THAT(report(results), HasSubstr("- Policy(begin, end) + Policy("));
  results.sources = {{"flux", Impl::kokkos, "kokkos.cpp",
                      "  // [sweep before]\n  across();\n  // [end]\n"
                      "  // [sweep after]\nalong();\n  // [end]\n"}};
  EXPECT_THAT(report(results), HasSubstr("- across(); + along();"));
  ASSERT_EQ(study("report run.json").code, 0);
  EXPECT_THAT(read("report.html"), Not(HasSubstr("<cell>")));
}

TEST_F(UsersWorkload, IsRefusedForADeclarationThatCannotHold) {
  const auto fault_with = [&](const DeclaredRule& rule) {
    flux.rules = {rule};
    return refusal([&] { check_registration(flux); });
  };
  EXPECT_THAT(fault_with({"Tile", "mdrange", "tiled"}),
              AllOf(HasSubstr("flux: the rule 'Tile' from 'mdrange' to 'tiled'"),
                    HasSubstr("mdrange-tiled")));
  EXPECT_THAT(fault_with({"Tile", "mdrange", "mdrange"}), HasSubstr("two Kokkos variants"));
  EXPECT_THAT(fault_with({"", "mdrange", "mdrange-tiled"}), HasSubstr("needs its advice"));
  EXPECT_THAT(fault_with({"Tile", "mdrange", "mdrange-tiled", "sweep"}),
              HasSubstr("'// [sweep before]'"));
  flux.rules = {{.advice = "Tile", .before = "mdrange", .after = "tiled", .may_be_absent = true}};
  EXPECT_NO_THROW(check_registration(flux));
  flux.faithful_port = "plain";
  EXPECT_THAT(refusal([&] { check_registration(flux); }),
              HasSubstr("'plain' is no Kokkos variant"));
  flux.variants.push_back({{.name = "plain", .partner = "cub"}, Impl::kokkos});
  flux.variants.push_back({{.name = "by-hand"}, Impl::native});
  flux.variants.back().functions[0] = std::abort;
  EXPECT_THAT(refusal([&] { check_registration(flux); }),
              HasSubstr("the partner of 'plain' is 'cub'"));
  flux.form = Form::short_launch;
  EXPECT_THAT(refusal([&] { check_registration(flux); }), HasSubstr("needs counts_launches"));
}

using Declarations = InFolder;

TEST_F(Declarations, AreSavedByARunAndKeptByAMerge) {
  const std::string run = "--kernel dot,scan --size 64 --verify-only --impl kokkos ";
  for (const std::string& words :
       {run + "--shard 0/2 --out a.json", run + "--shard 1/2 --out b.json",
        std::string("merge a.json b.json --out all.json")})
    ASSERT_EQ(study(words).code, 0) << words;
  const auto file = nlohmann::json::parse(read("all.json"));
  EXPECT_EQ(file["workloads"],
            R"([{"name": "dot", "title": "dot product", "form": "flat-reduction"},
                {"name": "scan", "title": "prefix sum", "form": "scan"}])"_json);
  EXPECT_EQ(file["rules"], R"([{"kernel": "dot", "advice": "Reduce under a TeamPolicy",
                                "before": "range", "after": "team"}])"_json);
}

}  // namespace
}  // namespace study::test
