// From a team's shares or its trace to a whole program's slowdown.
#include <random>

#include "bench/analysis/brief/projection.hpp"
#include "bench/base/text.hpp"
#include "bench/cli/files/mix_file.hpp"
#include "bench/render/render.hpp"
#include "tests/support/harness.hpp"
#include "tests/support/ports.hpp"
#include "tests/support/traces.hpp"

namespace study::test {
namespace {

using testing::AllOf;
using testing::DoubleNear;
using testing::ElementsAre;
using testing::FieldsAre;
using testing::HasSubstr;

auto near(double value) { return DoubleNear(value, 1e-9); }

Mix mix_of(const std::string& text, const Ports& ports) {
  return mix_from_shares("mix.toml", parse_shares(text, "mix.toml"), ports.study);
}

Projection projected(const Mix& mix, const Ports& ports, Stage stage = Stage::as_written) {
  return project(mix, ports.stages.runs.front(), stage).value_or(Projection{});
}

TEST(Projection, WeighsEachRatioByItsShareAndCountsTheRestAsUnchanged) {
  const Ports ports({ported({{"stencil", 5}, {"dot", 2}})});
  const Mix mix = mix_of("stencil = 2\ndot = 1\nother = 1", ports);
  EXPECT_THAT(projected(mix, ports),
              FieldsAre(FieldsAre(near(2.5 + 0.5 + 0.25), near((0.5 * 1.25 + 0.25) / 1.02 + 0.25),
                                  near(3 * 1.02 + 0.25)),
                        0.25));
  EXPECT_THAT(projected(mix, ports, Stage::with_rules).whole.value, near(0.6 + 0.5 + 0.25));
  EXPECT_THAT(projected(mix, ports, Stage::best).whole.value, near(1));
  EXPECT_THAT(rules_that_matter(mix, ports.stages), ElementsAre(0));
}

TEST(Projection, SpansAWorkloadsCasesUnlessTheNamePicksOne) {
  Results results = ported({{"spmv", 2}, {"spmv", 8}});
  for (Row& row : results.rows) row.of.input = row.of.size[0] == 1 ? "27-point" : "power-law";
  const Ports ports({results});
  EXPECT_THAT(projected(mix_of("spmv = 1", ports), ports).whole,
              FieldsAre(5, near(1 / 1.02), near(8 * 1.02)));
  EXPECT_EQ(projected(mix_of("'SpMV power-law' = 1", ports), ports).whole.value, 8);
}

TEST(Projection, LeavesUncoveredAWorkloadThatOnlyAnotherRunHas) {
  const Ports ports({ported({{"stencil", 5}}), ported({{"stencil", 5}, {"dot", 2}}, "5.0.2")});
  EXPECT_EQ(projected(mix_of("stencil = 3\ndot = 1", ports), ports).uncovered, 0.25);
}

TEST(Projection, LiesInItsRangeAndDoesNotDependOnTheUnitOfTheShares) {
  std::mt19937 random(5);
  std::uniform_real_distribution ratio(0.5, 30.0);
  std::uniform_real_distribution share(0.01, 100.0);
  for (int trial = 0; trial < 50; ++trial) {
    const Ports ports({ported({{"a", ratio(random)}, {"a", ratio(random)}, {"b", ratio(random)}})});
    const std::array shares{share(random), share(random), share(random)};
    const auto scaled = [&](double unit) {
      return mix_of(fmt::format("a = {}\nb = {}\nother = {}", unit * shares[0], unit * shares[1],
                                unit * shares[2]),
                    ports);
    };
    for (const Stage stage : all_stages) {
      const auto [value, low, high] = projected(scaled(1), ports, stage).whole;
      EXPECT_TRUE(0 < low && low <= value && value <= high);
      EXPECT_THAT(projected(scaled(1e-3), ports, stage).whole,
                  FieldsAre(near(value), near(low), near(high)));
    }
  }
}

TEST(MixFile, ReadsAsPeopleWriteAndSaveIt) {
  for (const char* text :
       {"stencil = 40\ndot = 12.5", "\xEF\xBB\xBFstencil=40 # most\r\ndot=12.5\r\n",
        "stencil = 40%\ndot = 12.5 %", "[Mix]\n\"stencil\" = \"40\"\ndot = '12.5%'",
        "stencil = 4e1\ndot = 12.5\n"})
    EXPECT_THAT(parse_shares(text, "m"), ElementsAre(FieldsAre("stencil", 40, testing::_),
                                                     FieldsAre("dot", 12.5, testing::_)))
        << text;
}

TEST(MixFile, IsRefusedWithItsLineAndTheCause) {
  const Ports ports({ported({{"stencil", 5}, {"dot", 2}})});
  for (const auto& [text, cause] : std::vector<std::pair<std::string, std::string>>{
           {"dot = 1\nstencl = 40", "line 2: unknown workload 'stencl'; did you mean 'stencil'?"},
           {"dot = 1\nscan = 0",
            "line 2: unknown workload 'scan'. Valid for these results files: "},
           {"dot = 1\nstencil = -4", "line 2: the share of 'stencil' is negative: -4"},
           {"dot = -4%", "negative"},
           {"dot = 12,5", "must be one number, such as 40 or 12.5, and is '12,5'"},
           {"dot = [1, 2]", "must be one number"},
           {"dot = true", "must be one number"},
           {"dot = nan", "must be a number below"},
           {"dot = inf", "must be a number below"},
           {"dot = 1\nDot = 2", "line 2: 'Dot' is given twice"},
           {"dot = 1\ndot = 2", "line 2: not valid TOML"},
           {"dot f64 = 1", R"(or "spmv 27-point" = 5)"},
           {"'dot f64' = 1", "no file has a case 'dot f64'; those of dot are: dot"},
           {"[run]\ndot = 1", "unknown section [run]"},
           {"dot = 0", "no share above 0"},
           {"", "no share above 0"}})
    EXPECT_THAT(refusal([&, text = text] { mix_of(text, ports); }),
                AllOf(testing::StartsWith("mix.toml"), HasSubstr(cause)));
}

// A second's worth of launches, each of a million threads.
Kernel launched(const std::string& name, Block block, double launch_us, Index shared = 0) {
  const auto launches = static_cast<Index>(1e6 / launch_us);
  Kernel kernel = gpu_kernel(name, launches, 1e6);
  const Block grid{static_cast<int>(1'000'000 / block.threads())};
  kernel.shapes = {
      {{.grid = grid, .block = block, .shared_bytes = shared, .count = launches}, 1e6}};
  return kernel;
}

Mix mix_of(const TraceAnalysis& trace, const Ports& ports) {
  return mix_from_trace(trace, ports.study).value_or(Mix{});
}

TEST(TracedMix, TakesNoKernelForAReductionWhoseWarpsAllStore) {
  const Ports ports({ported({{"dot", 2}, {"reduce2d", 20}})});
  const auto stand_ins = [&](std::optional<Counters> counters) {
    Kernel kernel = launched("a", {256}, 1000, 2048);
    kernel.counters = counters;
    const auto trace = analysis_of({program_of({kernel}, {}, "")});
    const Mix mix = mix_of(trace, ports);
    return std::ranges::find(mix.parts, "a", &MixPart::name)->stand_ins.size();
  };
  EXPECT_EQ(stand_ins({}), 2U);
  EXPECT_EQ(stand_ins(Counters{.warps = 8000, .stores = 1000}), 2U);
  EXPECT_EQ(stand_ins(Counters{.warps = 8000, .stores = 8000}), 0U);
}

TEST(TracedMix, WeighsASmallGridsItemsByItsCountedStores) {
  const Ports ports({ported({{"stencil", 5}})});
  const auto us_per_item = [&](std::optional<Counters> counters) {
    Kernel kernel = launched("a", {50, 5}, 1000);
    kernel.shapes[0].launch.grid = {100};
    kernel.counters = counters;
    const auto trace = analysis_of({program_of({kernel}, {}, "")});
    const Mix mix = mix_of(trace, ports);
    return std::ranges::find(mix.parts, "a", &MixPart::name)->us_per_item;
  };
  EXPECT_FALSE(us_per_item({}));
  EXPECT_EQ(us_per_item(Counters{.warps = 800, .stores = 3125}), 0.01);
}

TEST(TracedMix, ChargesAHeavierKernelLessOfTheWorkloadsCost) {
  const Ports ports({ported({{"stencil", 5}})});
  const auto estimate = [&](double launch_us) {
    const auto trace = analysis_of({program_of({launched("a", {50, 5}, launch_us)}, {}, "")});
    return projected(mix_of(trace, ports), ports);
  };
  // The kernel is half of the run, and start-up the other half.
  EXPECT_THAT(estimate(1000), FieldsAre(FieldsAre(near(3), testing::_, testing::_), near(0.5)));
  EXPECT_THAT(estimate(2000).whole,
              FieldsAre(near(0.5 + 0.5 * (2.5 + 3) / 2), near(0.5 + 0.5 * 2.5 / 1.02),
                        near(0.5 + 1.5 * 1.02)));
}

TEST(TracedMix, IsOfTheTimeLoopAndIsCheckedAgainstThat) {
  const Ports ports({ported({{"stencil", 5}})});
  const StagedRun& run = ports.stages.runs.front();
  const Context& context = run.run->context();
  const auto version = [&](const std::string& kokkos_version, double loop_us) {
    Program program = with_loop(program_of({launched("a", {50, 5}, 1000)}, {}, kokkos_version), 10);
    program.processes.front().gpu.name = context.device.name;
    program.loop_samples.assign(6, loop_us);
    program.wall_samples.assign(6, 1e6 + loop_us);
    return program;
  };
  const auto trace = analysis_of({version("", 1e6), version(context.kokkos_version, 2e6)});
  EXPECT_THAT(trace.derived.verdict.value_or(TraceVerdict{}).ratio.value, near(2));
  EXPECT_THAT(measured_slowdown(mix_of(trace, ports), run, nullptr), testing::Optional(near(2)));
  EXPECT_THAT(projected(mix_of(trace, ports), ports),
              FieldsAre(FieldsAre(near(5), testing::_, testing::_), near(0)));
  // A projection of a whole run is still checked against the whole runs.
  const auto loopless = analysis_of({program_of({launched("a", {50, 5}, 1000)}, {}, "")});
  const TraceAnalyses others{trace};
  EXPECT_THAT(measured_slowdown(mix_of(loopless, ports), run, &others),
              testing::Optional(near(1.5)));
}

TEST(TracedMix, GivesEachKernelTheWorkloadsThatAreLaunchedLikeIt) {
  const Ports ports({ported({{"stencil", 5},
                             {"stencil3d", 2},
                             {"copy", 1},
                             {"dot", 1},
                             {"reduce2d", 9},
                             {"launch", 1}})});
  Kernel library = launched("library", {250}, 1000);
  library.author = Author::library;
  const auto trace = analysis_of(
      {program_of({launched("flat", {250}, 1000), launched("cube", {25, 5, 2}, 1000),
                   launched("sum", {250}, 1000, 2000), launched("tiled", {50, 5}, 1000, 4096),
                   launched("tiny", {250}, 2), library},
                  {}, "")});
  std::map<std::string, std::string> found;
  for (const MixPart& part : mix_of(trace, ports).parts)
    found[part.name] =
        join(mapped(part.stand_ins, [](auto& way) { return way.at(0).kernel; }), " ");
  EXPECT_THAT(found,
              testing::IsSupersetOf(std::map<std::string, std::string>{{"flat", "copy stencil"},
                                                                       {"cube", "stencil3d"},
                                                                       {"sum", "dot reduce2d"},
                                                                       {"tiled", ""},
                                                                       {"tiny", "launch"},
                                                                       {"library", ""}}));
}

TEST(TracedMix, TakesOnlyPoliciesFromTheKokkosVersion) {
  const Ports ports({ported({{"stencil", 5}, {"copy", 1}})});
  for (const auto& [policy, whole] : {std::pair{PolicyKind::range, 1}, {PolicyKind::mdrange, 3}}) {
    for (const double kokkos_us : {1e6, 9e6}) {
      Kernel port = launched("step", {1, 250}, 1000);
      port.policy.pattern = Pattern::parallel_for;
      port.policy.kind = policy;
      port.total_us = kokkos_us;
      const auto trace =
          analysis_of({program_of({launched("step", {250}, 1000)}, {}, ""), program_of({port})});
      EXPECT_THAT(projected(mix_of(trace, ports), ports).whole.value, near(whole));
    }
  }
}

// Two versions of a solver seldom converge in the same number of iterations.
TEST(TracedMix, TakesThePolicyOfAKernelOfTheSameNameHoweverOftenItRuns) {
  const Ports ports({ported({{"stencil", 5}, {"copy", 1}})});
  const auto possible_forms = [&](const std::string& kokkos_name) {
    Kernel port = launched(kokkos_name, {1, 250}, 1000);
    port.policy.pattern = Pattern::parallel_for;
    port.policy.kind = PolicyKind::range;
    port.launches *= 2;
    const auto trace =
        analysis_of({program_of({launched("step", {250}, 1000)}, {}, ""), program_of({port})});
    EXPECT_THAT(trace.derived.pairs.at(0).doubt, HasSubstr("launches against"));
    const Mix mix = mix_of(trace, ports);
    return std::ranges::find(mix.parts, "step", &MixPart::name)->stand_ins.size();
  };
  EXPECT_EQ(possible_forms("step"), 1U);
  EXPECT_EQ(possible_forms("step lambda 1"), 1U);
  EXPECT_EQ(possible_forms("half step"), 2U);
}

TEST(TracedMix, OfAKokkosProgramLeavesOutWhatItsDefaultTilesCost) {
  const Ports ports({ported({{"stencil", 5}, {"reduce2d", 9}})});
  TraceAnalysis both = recorded("results/traces/cloverleaf-kokkos-5.0.2");
  const double uncovered = projected(mix_of(both, ports), ports).uncovered;
  const auto alone = analysis_of({both.trace.programs.back()});
  EXPECT_NEAR(projected(mix_of(alone, ports), ports).uncovered, uncovered, 0.06);
}

using ReportWithAMix = InFolder;

TEST_F(ReportWithAMix, GivesTheSameProjectionInEveryFormat) {
  write("run.json", render_json(ported({{"stencil", 5}, {"dot", 2}})));
  write("mix.toml", "stencil = 2\ndot = 1\nother = 1\n");
  for (const std::string format : {"html --out -", "markdown", "table"})
    EXPECT_THAT(
        study("report run.json --mix mix.toml --format " + format + " | tr -s ' \n' ' '").out,
        AllOf(HasSubstr("projected at 1.11x to 3.31x"), testing::Not(HasSubstr("3.25x")),
              HasSubstr("depends most on stencil and dot"),
              HasSubstr("25% of the time (other) is like no workload")));
  for (const std::string format : {"html --out -", "markdown --detail", "table --detail"})
    EXPECT_THAT(
        study("report run.json --mix mix.toml --format " + format + " | tr -s ' \n' ' '").out,
        HasSubstr("add up to 4"));
  const auto records =
      nlohmann::json::parse(study("report run.json --mix mix.toml --format json").out);
  EXPECT_EQ(records.at(0)["stage"], "as-written");
  EXPECT_EQ(records.at(0)["ratio"], 3.25);
  EXPECT_EQ(records.at(0)["uncovered_share"], 0.25);
}

TEST_F(ReportWithAMix, WritesNothingAfterABadOne) {
  write("run.json", render_json(ported({{"stencil", 5}})));
  write("mix.toml", "stencil = 1\n");
  write("bad.toml", "stencil = -1\n");
  for (const auto& [words, cause] : std::vector<std::pair<std::string, std::string>>{
           {"run.json --mix bad.toml", "negative"},
           {"run.json --mix none.toml", "cannot read 'none.toml'"},
           {"run.json --mix mix.toml --out mix.toml", "would replace"},
           {R"("$source/tests/data/traces/heat-both.json" --mix mix.toml)", "needs a results file"},
           {"run.json --rows", "--format csv or json"}})
    EXPECT_THAT(study("report " + words), FieldsAre(2, "", HasSubstr(cause)));
  EXPECT_FALSE(exists("report.html"));
}

}  // namespace
}  // namespace study::test
