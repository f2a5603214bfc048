// `study trace --native --kokkos`, end to end.
#include <algorithm>

#include "bench/base/text.hpp"
#include "bench/trace/tracing.hpp"
#include "tests/support/harness.hpp"
#include "tests/support/traces.hpp"

namespace study::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::SizeIs;
using TwoVersions = TracingTest;

TEST(RoundOrder, IsSeededAndPutsEachVersionFirstEquallyOften) {
  for (std::uint64_t seed = 0; seed < 50; ++seed) {
    const auto order = native_goes_first(12, seed);
    EXPECT_EQ(std::count(order.begin(), order.end(), true), 6);
    EXPECT_EQ(order, native_goes_first(12, seed));
  }
  EXPECT_NE(native_goes_first(40, 1), native_goes_first(40, 2));
}

TEST_F(TwoVersions, AreScoutedThenTimedInPairedRoundsAndThenTraced) {
  write(
      "run",
      R"sh(echo "$1${NVTX_INJECTION64_PATH:+ traced} $(cat)" >> log; exec scripted launch=step)sh");
  const Finished run = script(
      R"(echo deck | "$study" trace --out t.json --rounds 4 --seed 5 --native 'sh run N' --kokkos 'sh run K')");
  ASSERT_EQ(run.code, 0) << run.errors;
  std::string expected = "N traced deck\nK traced deck\n";
  for (const bool native_first : native_goes_first(4, 5))
    expected += native_first ? "N deck\nK deck\n" : "K deck\nN deck\n";
  EXPECT_EQ(read("log"), expected + "N traced deck\nK traced deck\n");
  EXPECT_THAT(run.out, HasSubstr("answers were not verified"));
  for (const Trace trace = saved(); const Program& program : trace.programs)
    EXPECT_THAT(program.wall_samples, SizeIs(4));

  const auto verdict = saved_json()["verdict"];
  double gap_us = 0;
  for (const auto& part : verdict["parts"]) gap_us += part["gap_us"].get<double>();
  EXPECT_NEAR(gap_us, verdict["gap_us"].get<double>(), 0.1);
  EXPECT_THAT(verdict["parts"], SizeIs(4));
  EXPECT_THAT(verdict["ci"], SizeIs(2));
}

TEST_F(TwoVersions, OfTheExampleGiveOneAnswerAndPairSurely) {
  SKIP_WITHOUT_GPU();
  const Finished run =
      trace("--rounds 1 --native 'heat-cuda --size 64' --kokkos 'heat-kokkos --size 64'");
  EXPECT_THAT(run.out, testing::StartsWith(
                           "heat after 200 steps: 961.000\nheat after 200 steps: 961.000\n"));
  EXPECT_THAT(run.out, HasSubstr("4 pairs, of which 0 doubtful; 0 kernels unpaired"));
}

TEST_F(TwoVersions, NeverTimeARunThatFails) {
  write("third-fails",
        "echo >>count; [ $(wc -l <count) -lt 3 ] || { echo out of memory; exit 9; }");
  const Finished run =
      trace("--max-overhead 500% --native 'scripted launch=a' --kokkos 'sh third-fails'");
  EXPECT_EQ(run.code, 1);
  EXPECT_THAT(run.errors, HasSubstr("the --kokkos command exited with status 9 (out of memory)"));
  EXPECT_THAT(run.out, HasSubstr("no verdict"));
  EXPECT_TRUE(saved_json()["verdict"].is_null());
  EXPECT_THAT(saved().programs[1].wall_samples, SizeIs(1));
  EXPECT_EQ(study("explain t.json --max-overhead 500%").code, 4);

  const Finished missing = trace("--native no-such-program --kokkos true");
  EXPECT_EQ(missing.code, 2);
  EXPECT_THAT(missing.errors, HasSubstr("the --native command was not found"));
}

TEST_F(TwoVersions, TakeTheUsersCorrectedPairs) {
  const std::string commands =
      "--rounds 1 --native 'scripted launch=k1 launch=k2 many=5' --kokkos 'scripted launch=flux' ";
  ASSERT_EQ(trace(commands + "--save-pairs pairs.toml").code, 0);
  EXPECT_THAT(read("pairs.toml"),
              HasSubstr("# \"flux\" = [\"k1\"]  # only order and launches agree\n"));
  EXPECT_THAT(read("pairs.toml"), HasSubstr("# unpaired native kernel: \"many\"\n"));

  write("pairs.toml", "flux = ['k1', 'k2']");
  EXPECT_THAT(study("explain t.json --pairs pairs.toml").out, HasSubstr("k1 + k2"));
  ASSERT_EQ(trace(commands + "--pairs pairs.toml").code, 0);
  EXPECT_THAT(study("explain t.json").out,
              HasSubstr("1 pair, of which 0 doubtful; 1 kernel unpaired"));

  write("pairs.toml", "flux = 'k3'");
  const Finished wrong =
      script("rm t.json; \"$study\" trace --out t.json --pairs pairs.toml " + commands);
  EXPECT_EQ(wrong.code, 2);
  EXPECT_THAT(wrong.errors, HasSubstr("pairs.toml: the native version has no kernel 'k3'"));
  EXPECT_THAT(launches(), ElementsAre(testing::Pair("flux", 3)));
}

}  // namespace
}  // namespace study::test
