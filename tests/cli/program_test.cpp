// The built program, as a user runs it.
#include <nlohmann/json.hpp>

#include "bench/base/text.hpp"
#include "bench/measure/device/device.hpp"
#include "tests/support/shell.hpp"

namespace study::test {
namespace {

using nlohmann::json;
using testing::HasSubstr;
using testing::Not;
using BuiltProgram = InFolder;

const std::string quick = "--size 64 --rounds 3 --cache warm ";

TEST_F(BuiltProgram, TheMainCommandPrintsATableAndSavesItsRun) {
  const Finished run = study("--impl native,kokkos --kernel stencil --size 64 --rounds 3");
  EXPECT_EQ(run.code, 0) << run.errors;
  EXPECT_THAT(run.out, HasSubstr("mdrange-tiled"));
  EXPECT_THAT(run.out, HasSubstr("fits-in-cache"));
  EXPECT_EQ((run.out + run.errors).find_first_of("\033\r"), std::string::npos);
  EXPECT_EQ(json::parse(shell("cat results/local/*.json").out)["complete"], true);
}

TEST_F(BuiltProgram, WithoutAGpuItSaysSoAndGivesNoVerdict) {
  const Finished run = shell("CUDA_VISIBLE_DEVICES= \"$study\" --format json " + quick);
  if (run.code == 3) GTEST_SKIP() << "this build's Kokkos needs a GPU";
  EXPECT_THAT(run.errors, HasSubstr("native needs an NVIDIA GPU"));
  const json file = json::parse(run.out);
  EXPECT_EQ(file["context"]["backend"], "host");
  EXPECT_EQ(file["verdicts"], json::array());
  EXPECT_EQ(file["results"].back()["impl"], "host");
  EXPECT_EQ(file["results"].back()["status"], "ok");
}

TEST_F(BuiltProgram, AMissingDeviceIsExitThree) {
  for (const char* flags :
       {"--backend cuda", "--memory managed", "--transfers", "experiment block-size",
        "experiment first-touch", "experiment debug-build", "experiment crossover"}) {
    const Finished run = shell(fmt::format("CUDA_VISIBLE_DEVICES= \"$study\" {}", flags));
    EXPECT_EQ(run.code, 3) << flags;
    EXPECT_THAT(run.errors, HasSubstr("GPU"));
  }
  EXPECT_EQ(study("--device 99").code, 3);
}

TEST_F(BuiltProgram, BadInputIsExitTwoAndTouchesNoFile) {
  write("kept.json", "precious");
  const std::vector<std::pair<const char*, const char*>> cases{
      {"--kernel stencl", "did you mean 'stencil'"},
      {"--kernal stencil", "did you mean '--kernel'"},
      {"lsit", "did you mean 'list'"},
      {"experiment cross", "did you mean 'crossover'"},
      {"--size -4", "negative"},
      {"--size 2^22", "is free"},
      {"--rounds 0", "at least 1"},
      {"--format xml", "Valid: table"},
      {"--config absent.toml", "absent.toml"},
      {"--config .", "cannot read"},
      {"--gbench-out kept.json", "same file"},
      {"--gbench-out /proc/x/y", "cannot write"}};
  for (const auto& [flags, cause] : cases) {
    const Finished run = study(fmt::format("{} --out kept.json", flags));
    EXPECT_EQ(run.code, 2) << flags;
    EXPECT_THAT(run.errors, HasSubstr(cause));
    EXPECT_EQ(run.out, "");
  }
  EXPECT_EQ(read("kept.json"), "precious");
}

TEST_F(BuiltProgram, AnUnwritableOutIsFoundBeforeMeasuring) {
  write("file", "");
  for (const char* path : {"file/run.json", ".", "/proc/run.json"}) {
    const Finished run = study(fmt::format("--out {}", path));
    EXPECT_EQ(run.code, 2) << path;
    EXPECT_THAT(run.errors, Not(HasSubstr("measuring")));
  }
}

TEST_F(BuiltProgram, AFailedWriteIsExitOneAndLosesNothing) {
  const Finished run = shell("mkdir rescue; TMPDIR=rescue \"$study\" --out /dev/full " + quick);
  EXPECT_EQ(run.code, 1);
  EXPECT_THAT(run.out, HasSubstr("mdrange"));
  EXPECT_EQ(json::parse(shell("cat rescue/*.json").out)["complete"], true);
}

TEST_F(BuiltProgram, WhenNothingCanRunItIsExitOne) {
  const Finished run = study(quick + "--impl kokkos --variant team --block 4096");
  EXPECT_EQ(run.code, 1);
  EXPECT_THAT(run.errors, HasSubstr("nothing could run"));
}

TEST_F(BuiltProgram, FlagsOverrideAConfigFile) {
  write("my.toml", "kernel = 'vecadd'\nsize = [5, 6]\nimpl = 'host'\n");
  const Finished run = study("--config my.toml --size 7, 8 --dry-run --format csv");
  EXPECT_THAT(split(trim(run.out), "\n"),
              testing::ElementsAre(HasSubstr("kernel,"), HasSubstr("vecadd,f32,7,"),
                                   HasSubstr("vecadd,f32,8,")));
  EXPECT_FALSE(exists("results"));
}

TEST_F(BuiltProgram, AResultsFileNamesNoPersonOrPlace) {
  write("my.toml", "seed = 7");
  ASSERT_EQ(study(quick + "--config \"$folder/my.toml\" --out \"$folder/new/run.json\"").code, 0);
  const std::string text = read("new/run.json");
  EXPECT_THAT(text, Not(HasSubstr(folder.string())));
  EXPECT_THAT(text, Not(HasSubstr(STUDY_SOURCE)));
  EXPECT_EQ(json::parse(text)["context"]["command"],
            "study --size 64 --cache warm --rounds 3 --seed 7");
}

TEST_F(BuiltProgram, GoogleBenchmarksVariablesChangeNothing) {
  const Finished run = shell(
      "export BENCHMARK_DRY_RUN=true BENCHMARK_LIST_TESTS=true BENCHMARK_FORMAT=x "
      "BENCHMARK_COLOR=x "
      "BENCHMARK_OUT_FORMAT=x BENCHMARK_TIME_UNIT=x BENCHMARK_OUT=stray "
      "BENCHMARK_MIN_WARMUP_TIME=9 "
      "BENCHMARK_PERF_COUNTERS=x BENCHMARK_REPORT_AGGREGATES_ONLY=true BENCHMARK_MIN_TIME=1x\n"
      "\"$study\" " +
      quick + "--impl kokkos --variant mdrange --out a.json");
  ASSERT_EQ(run.code, 0) << run.errors;
  EXPECT_EQ(json::parse(read("a.json"))["results"][0]["samples_us"].size(), 3U);
  EXPECT_FALSE(exists("stray"));
}

TEST_F(BuiltProgram, GoogleBenchmarksFileHoldsTheSameSamples) {
  ASSERT_EQ(
      shell("BENCHMARK_FILTER=none BENCHMARK_REPETITIONS=2 \"$study\" " + quick +
            "--impl kokkos --variant mdrange,team --block 4096 --out a.json --gbench-out b.json")
          .code,
      0);
  const json samples = json::parse(read("a.json"))["results"][0]["samples_us"];
  const json runs = json::parse(read("b.json"))["benchmarks"];
  ASSERT_EQ(runs.size(), 3U);
  for (std::size_t i = 0; i < runs.size(); ++i) {
    EXPECT_THAT(runs[i]["name"].get<std::string>(),
                testing::MatchesRegex("stencil/f32/64x64/.*kokkos/mdrange/auto/manual_time"));
    EXPECT_NEAR(runs[i]["real_time"].get<double>(), samples.at(i).get<double>(), 1e-9);
  }
}

TEST_F(BuiltProgram, ASignalLeavesAValidFileWithTheFinishedWork) {
  for (const auto& [signal, code] : {std::pair{"INT", 130}, {"TERM", 143}}) {
    const Finished run = shell(
        fmt::format("set -m; \"$study\" --impl host --size 1,1024 --steps 400 --rounds 1000 "
                    "--cache warm --out run.json 2>log &\nuntil grep -qs 1024x1024 log || ! kill "
                    "-0 $!; do sleep 0.02; done; kill -{} $!; wait $!; s=$?; rm log; exit $s",
                    signal));
    EXPECT_EQ(run.code, code);
    EXPECT_THAT(run.out, HasSubstr("INCOMPLETE"));
    const json file = json::parse(read("run.json"));
    EXPECT_EQ(file["complete"], false);
    EXPECT_EQ(file["results"][0]["samples_us"].size(), 1000U);
    EXPECT_LT(file["results"][1]["samples_us"].size(), 1000U);
  }
}

TEST_F(BuiltProgram, ATerminalGetsAProgressBar) {
  if (shell("command -v script").code != 0) GTEST_SKIP() << "needs util-linux's script";
  const Finished run =
      shell("TERM=xterm script -qec '\"$study\" --size 64,65 --rounds 3' /dev/null");
  EXPECT_THAT(run.out, testing::ContainsRegex("#-+\\] [0-9]+%, [0-9]+ s left"));
}

TEST_F(BuiltProgram, ListsWorkloadsAndExperiments) {
  EXPECT_THAT(study("list").out, testing::ContainsRegex("kokkos +mdrange +MDRangePolicy"));
  EXPECT_EQ(json::parse(study("list --kernel VECADD --format json").out)[0]["kernel"], "vecadd");
  EXPECT_EQ(json::parse(study("experiment --format json").out).size(), 6U);
}

TEST_F(BuiltProgram, RefusesToStandForAnotherKokkosThanItsOwn) {
  EXPECT_THAT(shell(R"(STUDY_KOKKOS=3.0.0 "$study" --dry-run)"),
              testing::FieldsAre(2, "", testing::HasSubstr("asks for Kokkos 3.0.0")));
  EXPECT_EQ(
      shell(R"sh(STUDY_KOKKOS=$("$study" --version | cut -d' ' -f5) "$study" --dry-run)sh").code,
      0);
}

TEST_F(BuiltProgram, SmallGridConcludesOnAnyBackend) {
  const Finished run = study("experiment small-grid --rounds 1 --format json");
  ASSERT_EQ(run.code, 0) << run.errors;
  const std::string conclusion = json::parse(run.out)["experiment"]["conclusion"].dump();
  EXPECT_THAT(conclusion, HasSubstr("Kokkos: a thread a cell takes"));
  EXPECT_THAT(conclusion, Not(HasSubstr("missing")));
}

}  // namespace
}  // namespace study::test
