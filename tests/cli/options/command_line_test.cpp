// From the words of a command line to each command's typed settings.
#include "tests/support/harness.hpp"
#include "tests/support/options.hpp"
#include "tests/support/shell.hpp"

namespace study::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

TEST(CommandLine, ARunIsTheDefaultAndTakesEachKindOfValue) {
  const auto run = parsed<RunCommand>(
      "--Kernel dot, vecadd --type double --team 32x8 --memory managed --rounds 1k --transfers "
      "--no-source --timeout 2m --shard 1/4 --format csv --max-overhead 5% --waive weak-baseline");
  EXPECT_THAT(mapped(run.selection.kernels, &RegisteredWorkload::name),
              ElementsAre("dot", "vecadd"));
  EXPECT_THAT(run.selection.types, ElementsAre(Type::f64));
  EXPECT_THAT(run.selection.blocks, ElementsAre(Block{32, 8}));
  EXPECT_THAT(run.selection.memories, ElementsAre(Memory::managed_untouched, Memory::managed_host,
                                                  Memory::managed_prefetched));
  EXPECT_TRUE(run.selection.transfers);
  EXPECT_EQ(run.settings.rounds, 1000);
  EXPECT_FALSE(run.settings.keep_source);
  EXPECT_EQ(run.settings.timeout_seconds, 120);
  EXPECT_EQ(run.settings.shard, (Shard{1, 4}));
  EXPECT_EQ(run.format, Format::csv);
  EXPECT_EQ(run.gates.max_overhead_percent, 5);
  EXPECT_THAT(run.gates.waived, ElementsAre(Doubt::weak_baseline));
}

TEST(CommandLine, TheUsualWorkloadFollowsTheMatrixAndAListHasThemAll) {
  EXPECT_EQ(parsed<RunCommand>("run").selection.kernels.at(0)->name, "stencil");
  EXPECT_EQ(parsed<RunCommand>("--matrix m.mtx").selection.kernels.at(0)->name, "spmv");
  EXPECT_EQ(parsed<ListCommand>("list").kernels.size(), workloads().size());
  EXPECT_EQ(parsed<ListCommand>("list").impls.size(), names_of(Impl{}).size());
  EXPECT_THAT(parsed<ListCommand>("list --impl vendor").impls, ElementsAre(Impl::vendor));
}

TEST(CommandLine, KokkosKeepsItsFlagsButForTheDevice) {
  const auto run = parsed<RunCommand>(
      "--kokkos-device-id 2 --kokkos-num-threads 4 --kokkos-tools-libs=a.so;b.so");
  EXPECT_EQ(run.settings.device, 2);
  EXPECT_THAT(run.settings.kokkos_flags,
              ElementsAre("--kokkos-num-threads=4", "--kokkos-tools-libs=a.so;b.so"));
  EXPECT_THAT(run.inputs, ElementsAre("a.so", "b.so"));
  EXPECT_EQ(run.rerun, "study --device 2 --kokkos-num-threads=4");
}

TEST(CommandLine, AnExperimentIsSpelledByItsOwnName) {
  const auto command = parsed<ExperimentCommand>("experiment Small-Grid --rounds 2");
  EXPECT_EQ(command.experiment, &find_experiment("small-grid"));
  EXPECT_EQ(command.rerun, "study experiment small-grid --rounds 2");
  EXPECT_EQ(parsed<ExperimentCommand>("experiment").experiment, nullptr);
}

using PlanWords = InFolder;

TEST_F(PlanWords, MakeTheSamePlanWithoutTheConfigFileOrTheOutputs) {
  write("my.toml", "size = [16, 384]\nseed = 7\nrounds = 5\ntransfers = false\nshard = 1/2");
  const std::string config = folder / "my.toml";
  const auto first = std::get<RunCommand>(parse_command_line(
      {"--config", config, "--rounds", "3", "--matrix", "in/m.mtx", "--out", "a.json"}));
  EXPECT_THAT(first.inputs, ElementsAre(config, "in/m.mtx"));
  EXPECT_EQ(first.rerun, "study --size '16, 384' --matrix m.mtx --rounds 3 --seed 7");

  const auto second = std::get<RunCommand>(parse_command_line(first.plan_words));
  EXPECT_EQ(second.rerun, first.rerun);
  EXPECT_THAT(second.inputs, ElementsAre("in/m.mtx"));
  EXPECT_EQ(second.settings.shard, (Shard{1, 2}));
  EXPECT_EQ(second.settings.out, "");
}

TEST(CommandLine, ATracedProgramKeepsItsWords) {
  const auto one = parsed<TraceCommand>("trace --out t.json -- ./app --help --out x");
  EXPECT_THAT(one.program, ElementsAre("./app", "--help", "--out", "x"));
  EXPECT_EQ(one.out, "t.json");

  const auto two = parsed<TraceCommand>("trace --native a --kokkos b --margin 3% --pairs p.toml");
  EXPECT_THAT(two.program, IsEmpty());
  EXPECT_EQ(std::tie(two.native, two.kokkos), std::tuple("a", "b"));
  EXPECT_EQ(std::tie(two.rounds, two.context.seed, two.context.margin_percent),
            std::tuple(6, 1U, 3));
  EXPECT_THAT(two.inputs, ElementsAre("p.toml"));
}

TEST(CommandLine, AListEndsWhereAFileCouldFollow) {
  const auto command =
      parsed<CompareCommand>("compare --kernel dot,scan a.json b.json --fail-above 150");
  EXPECT_THAT(command.files.kernels, ElementsAre("dot", "scan"));
  EXPECT_THAT(command.files.paths, ElementsAre("a.json", "b.json"));
  EXPECT_EQ(command.inputs, command.files.paths);
  EXPECT_EQ(command.gates.fail_above_percent, 150);
  EXPECT_EQ(command.gates.max_overhead_percent, std::nullopt);
}

TEST(CommandLine, AReportsFormatFollowsItsFileUnlessItIsGiven) {
  const auto form = [](const std::string& flags) {
    const auto command = parsed<ReportCommand>("report a.json" + flags);
    return (command.as_page ? "html" : name_of(command.format)) + " to " + command.out;
  };
  EXPECT_EQ(form(""), "html to report.html");
  EXPECT_EQ(form(" --out r.MD"), "markdown to r.MD");
  EXPECT_EQ(form(" --out r.csv --rows"), "csv to r.csv");
  EXPECT_EQ(form(" --out r.md --format HTML"), "html to r.md");
  EXPECT_EQ(form(" --format json"), "json to ");
}

TEST(CommandLine, ANewProjectsFolderIsItsNameUnlessItIsGiven) {
  EXPECT_EQ(parsed<NewCommand>("new Flux").folder, "flux");
  const auto command = parsed<NewCommand>("new --dir There Flux");
  EXPECT_EQ(std::tie(command.workload, command.folder), std::tuple("flux", "There"));
}

TEST(CommandLine, HelpIsACommandAndAFlag) {
  const std::string help = parsed<HelpCommand>("merge --help").text;
  EXPECT_THAT(help, HasSubstr("study merge FILE..."));
  EXPECT_EQ(parsed<HelpCommand>("help merge").text, help);
}

TEST(CommandLine, BadWordsAreRefusedBeforeAnyFileIsRead) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {"--resume", "add --out FILE"},
      {"--guard 100", "multiple of 256"},
      {"--waive all", "unknown doubt 'all'"},
      {"experiment --size 8", "unknown option '--size'"},
      {"explain", "explain needs FILE"},
      {"explain a.json b.json", "unexpected argument 'b.json'"},
      {"explain a.json --pairs ", "--pairs needs a file name"},
      {"compare a.json b.json --fail-above x", "not a percentage"},
      {"merge a.json", "merge needs --out FILE"},
      {"report a.json --out b.json", "was it meant as an input?"},
      {"report a.json --rows", "--rows needs --format csv or json"},
      {"report a.json --format csv --detail", "--detail is for markdown"},
      {"report a.json --format csv --rows --mix m.toml", "one at a time"},
      {"report a.json --svg -", "--svg needs a folder"},
      {"trace", "trace needs -- PROGRAM"},
      {"trace ./app --steps 3", "put -- before a program"},
      {"trace --native a", "go together"},
      {"trace --kokkos b --native ", "--native needs a value"},
      {"trace --native a --kokkos b -- c", "not both"},
      {"trace --seed 1 -- app", "--seed needs two versions"},
      {"new 9lives", "start with a letter"}};
  for (const auto& each : cases)
    EXPECT_THAT(refusal([&] { parse_command_line(split(each.first, " ")); }),
                HasSubstr(each.second))
        << each.first;
}

}  // namespace
}  // namespace study::test
