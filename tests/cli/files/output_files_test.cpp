// No command destroys a file: see "Output files" in docs/reference.md.
#include <nlohmann/json.hpp>

#include "bench/base/text.hpp"
#include "bench/render/render.hpp"
#include "bench/results/results_file.hpp"
#include "tests/support/shell.hpp"
#include "tests/support/synthetic.hpp"

namespace study::test {
namespace {

using nlohmann::json;
using testing::HasSubstr;
using testing::Not;
using testing::StartsWith;

const std::string timed = " --kernel vecadd --impl host --size 64 --rounds 2 --cache warm ";
const std::string quick = timed + "--verify-only ";
const std::string matrix = "%%MatrixMarket matrix coordinate real general\n1 1 1\n1 1 2\n";

class Outputs : public InFolder {
 protected:
  void SetUp() override {
    InFolder::SetUp();
    Results results = three_ratio_results();
    results.context.plan = "plan";
    measured = render_json(results);
    write("a.json", measured);
  }

  // The names and contents of all but the test's own files.
  std::string snapshot() const {
    return shell(
               "find . ! -name .script ! -name .out ! -name .errors | sort; "
               "find . -type f ! -name '.*' -exec cksum {} + | sort")
        .out;
  }

  void expect_refused(const std::string& arguments, const std::string& cause) const {
    const std::string before = snapshot();
    const Finished run = study(arguments);
    EXPECT_EQ(run.code, 2) << arguments;
    EXPECT_THAT(run.errors, HasSubstr(cause)) << arguments;
    EXPECT_EQ(snapshot(), before) << arguments;
  }

  Finished expect_done(const std::string& script) const {
    Finished run = shell("set -eo pipefail; " + script);
    EXPECT_EQ(run.code, 0) << script << "\n" << run.errors;
    return run;
  }

  std::string backups() const { return shell("find . -name '*~' | LC_ALL=C sort").out; }

  std::string measured;
};

TEST_F(Outputs, AnInputIsRefusedUnderEveryName) {
  write("m.mtx", matrix);
  write("my.toml", "seed = 7\n");
  const std::vector<std::pair<std::string, std::string>> commands{
      {"m.mtx", "--kernel spmv --matrix m.mtx --out "},
      {"m.mtx", "--kernel spmv --matrix m.mtx --shard 1/2 --out "},
      {"m.mtx", "--kernel spmv --matrix m.mtx --gbench-out "},
      {"my.toml", "--config my.toml --out "},
      {"my.toml", "experiment small-grid --config my.toml --gbench-out "},
      {"a.json", "report a.json --format markdown --out "},
      {"a.json", "merge a.json --out "}};
  for (const auto& [input, command] : commands) {
    shell(fmt::format("ln -f {} hard; ln -sf {} soft; ln -sfn . here", input, input));
    for (const std::string& name :
         Names{input, "hard", "soft", "here/" + input, "new/../" + input, "/dev/fd/3 3>>" + input})
      expect_refused(command + name, "the input " + input);
  }
}

TEST_F(Outputs, NamesThatTheProgramChoosesSpareTheInputsToo) {
  shell("mkdir charts; ln a.json charts/ratios.svg; cp a.json report.html");
  expect_refused("report a.json --svg charts --out new/page.html", "--svg would replace");
  expect_refused("report report.html", "the input report.html");
  write("my.toml", "out = 'my.toml'\n");
  expect_refused("--config my.toml", "the input my.toml");
}

TEST_F(Outputs, TwoOutputsCannotShareAFile) {
  shell("ln a.json hard; ln -s new.json dangling");
  for (const char* names : {"a.json --gbench-out hard", "new.json --gbench-out dangling",
                            "new/x --gbench-out new/../new/x", "- --gbench-out /dev/stdout"})
    expect_refused(fmt::format("{}--out {}", quick, names), "name the same file");
  expect_refused("report a.json --svg charts --out charts/ratios.svg", "name the same file");
  expect_refused("report a.json --svg charts --out charts", "a file and a folder");
  expect_done("\"$study\"" + quick + "--out /dev/null --gbench-out /dev/null");
}

TEST_F(Outputs, EveryEarlierRunIsKept) {
  Names earlier;
  for (int i = 0; i < 3; ++i) {
    earlier.push_back(read("a.json"));
    EXPECT_THAT(expect_done("\"$study\"" + timed + "--out a.json").errors,
                HasSubstr("kept the earlier a.json as a.json~"));
  }
  EXPECT_EQ(backups(), "./a.json.~1~\n./a.json.~2~\n./a.json~\n");
  EXPECT_EQ((Names{read("a.json.~1~"), read("a.json.~2~"), read("a.json~")}), earlier);
  EXPECT_TRUE(parse_results(read("a.json")).complete);
}

TEST_F(Outputs, AFileOfAnotherKindIsKeptByEveryOutput) {
  const std::vector<std::pair<std::string, std::string>> outputs{
      {"x", quick + "--out x"},
      {"x", quick + "--gbench-out x"},
      {"x", "merge a.json --out x"},
      {"x", "report a.json --format csv --out x"},
      {"x", "report a.json --format json --out x"},
      {"x.md", "report a.json --out x.md"},
      {"report.html", "report a.json"},
      {"c/ratios.svg", "report a.json --format table --svg c"}};
  for (const auto& [name, arguments] : outputs) {
    for (const std::string& text :
         Names{"notes", "<!DOCTYPE html>\n<title>Mine</title>", "<svg><title>Mine</title></svg>",
               "[\n {\n  \"kernel\": 1\n }\n]", measured + " "}) {
      write(name, text);
      expect_done("\"$study\" " + arguments);
      EXPECT_EQ(read(name + "~"), text) << arguments;
      EXPECT_NE(read(name), text);
    }
  }
}

TEST_F(Outputs, WhatCanBeMadeAgainLeavesNoBackup) {
  Results other = three_ratio_results();
  other.rows.resize(4);
  other.context.device.name = "Other GPU";
  write("b.json", render_json(other));
  expect_done(fmt::format(
      "touch empty.json; \"$study\"{}--out empty.json\nfor input in a b; do \"$study\" "
      "report $input.json --svg charts\n  \"$study\" report $input.json --out brief.md\n  "
      "\"$study\" merge a.json --out merged.json\n  \"$study\"{}--out verified.json\n  "
      "\"$study\"{}--resume --out resumed.json; done",
      quick, quick, timed));
  EXPECT_EQ(backups(), "");
  EXPECT_THAT(read("report.html"), HasSubstr("Other GPU"));
}

TEST_F(Outputs, AReportThatWasEditedIsKeptInEveryFormat) {
  for (const auto& [name, arguments] : {std::pair<std::string, std::string>{"report.html", ""},
                                        {"x.md", "--out x.md"},
                                        {"x.csv", "--out x.csv"},
                                        {"x", "--format json --out x"},
                                        {"x.txt", "--format table --out x.txt"},
                                        {"c/ratios.svg", "--format table --svg c"}}) {
    const std::string report = "\"$study\" report a.json " + arguments;
    expect_done(report);
    const std::string made = read(name);
    for (const std::string& edited :
         {made + "my notes\n", std::string(made).insert(made.size() / 2, "!")}) {
      write(name, edited);
      expect_done(report);
      EXPECT_EQ(read(name + "~"), edited) << name;
      EXPECT_EQ(read(name), made);
    }
  }
}

TEST_F(Outputs, ABackupNeverMovesAnInput) {
  write("x~", measured);
  write("x", "notes");
  expect_done("\"$study\" merge x~ --out x");
  EXPECT_EQ(read("x~"), measured);
  EXPECT_EQ(read("x.~1~"), "notes");
}

TEST_F(Outputs, AReplacedFileKeepsItsModeAndItsLinks) {
  EXPECT_EQ(
      expect_done(
          fmt::format(
              "umask 022; chmod 600 a.json; ln -s a.json link\n\"$study\"{}--out link >/dev/null; "
              "\"$study\" report link\nstat -c %a report.html; chmod 664 report.html\n\"$study\" "
              "report a.json~; stat -c %a a.json a.json~ report.html\nreadlink link",
              quick))
          .out,
      "644\n600\n600\n664\na.json\n");
}

TEST_F(Outputs, StandardOutputTakesTheFileAlone) {
  for (const std::string& command :
       {quick + "--out ", quick + "--format json --out ", quick + "--gbench-out ",
        std::string(" merge a.json --out ")}) {
    for (const char* name : {"-", "/dev/stdout", "/dev/fd/3 3>&1"}) {
      const Finished run = expect_done(fmt::format("\"$study\"{}{} | cat", command, name));
      EXPECT_TRUE(json::accept(run.out)) << command << name;
      EXPECT_EQ(run.errors.find(", Kokkos ") == std::string::npos,
                command.ends_with("--format json --out "));
    }
  }
  EXPECT_THAT(study("report a.json --out -").out, StartsWith("<!DOCTYPE html>"));
  EXPECT_FALSE(exists("-"));
  expect_refused("report a.json --svg -", "needs a folder");
}

TEST_F(Outputs, ALogIsAddedTo) {
  for (const std::string& command :
       Names{"\"$study\"" + quick, "PMI_RANK=0 PMI_SIZE=2 \"$study\"" + quick + "--resume ",
             "\"$study\" merge a.json "}) {
    for (const char* redirection :
         {"echo before >log; { @; echo after; } >>log", "{ echo before; @; echo after; } >log"}) {
      expect_done(replaced(redirection, "@", command + "--out /dev/stdout"));
      const std::string log = read("log");
      ASSERT_THAT(log, testing::AllOf(StartsWith("before\n"), testing::EndsWith("after\n")));
      EXPECT_TRUE(parse_results(log.substr(7, log.size() - 13)).complete);
    }
  }
  EXPECT_EQ(backups(), "");
}

TEST_F(Outputs, APipeGetsOneWholeFile) {
  const Finished run = expect_done(fmt::format(
      "mkfifo pipe; cat pipe >copy & \"$study\"{}--out pipe --gbench-out >(cat >gbench); wait",
      quick));
  EXPECT_THAT(run.out, HasSubstr("vecadd f32 64"));
  EXPECT_TRUE(parse_results(read("copy")).complete);
  EXPECT_TRUE(json::parse(read("gbench")).contains("benchmarks"));
}

TEST_F(Outputs, ALeadingTildeIsTheHomeFolder) {
  write("home/m.mtx", matrix);
  write("home/my.toml", "matrix = '~/m.mtx'\nout = '~/run.json'\ngbench-out = '~/gbench.json'\n");
  expect_done(
      "export HOME=$folder/home; cp \"$tool\" home/tool.so\n"
      "\"$study\" --config=~/my.toml --rounds 2 --cache warm\n"
      "\"$study\" --matrix=~/m.mtx --verify-only --resume '~/b.json' "
      "--kokkos-tools-libs=~/tool.so\n"
      "\"$study\" merge '~/run.json' --out=~/merged.json\n"
      "\"$study\" compare '~/run.json' '~/merged.json'; \"$study\" explain '~/run.json'\n"
      "\"$study\" report a.json '~/run.json' --out=~/page.html --svg=~\n"
      "\"$study\" new flux --dir=~/flux");
  for (const std::string name : {"run.json", "gbench.json", "b.json", "merged.json", "page.html",
                                 "ratios.svg", "flux/kokkos.cpp"})
    EXPECT_TRUE(exists("home/" + name)) << name;
  EXPECT_FALSE(exists("~"));
  EXPECT_THAT(shell("HOME=home \"$study\" --matrix=~/m.mtx --out home/m.mtx").errors,
              HasSubstr("would replace"));
  EXPECT_THAT(shell("env -u HOME \"$study\" report a.json --out=~/x").errors, HasSubstr("HOME"));
}

TEST_F(Outputs, TheNextWriterRemovesWhatAKilledOneLeft) {
  for (const char* name : {"run.json.123.tmp", "results/local/x-1.json.1.tmp", "run.json.my.tmp",
                           "other.json.123.tmp", ".study-0123-0.lock"})
    write(name, "{");
  expect_done(fmt::format(
      "(ulimit -f 1; \"$study\" report a.json) || ls report.html.*.tmp\n\"$study\" report a.json; "
      "\"$study\"{}; \"$study\"{}--out run.json; PMI_RANK=0 PMI_SIZE=2 \"$study\"{}--out run.json",
      quick, quick, quick));
  EXPECT_EQ(shell("find . -name '*.tmp' -o -name '*.lock' | sort").out,
            "./other.json.123.tmp\n./run.json.my.tmp\n");
}

class TwoRuns : public Outputs {
 protected:
  // Runs the script while a first run with these flags is held in its first case.
  Finished beside_a_run(const std::string& flags, const std::string& script) const {
    return shell(
        fmt::format("run() {{ \"$faulty\" --kernel starter --impl kokkos --variant stalls --size "
                    "100,200 --verify-only --out run.json \"$@\" >/dev/null; }}\ntouch "
                    "stall-at-100; run {} & first=$!; until [[ -s stalled ]] || ! kill -0 $first; "
                    "do sleep 0.02; done\n{}\nrm stall-at-100; wait $first",
                    flags, script));
  }
};

TEST_F(TwoRuns, TheSecondIsRefusedAndTouchesNothing) {
  const Finished both =
      beside_a_run("",
                   "ln -s run.json link; before=$(ls -A; cksum run.json)\n"
                   "for flags in '' --resume '--out link' '--gbench-out new/g.json' "
                   "'--out new/x --gbench-out run.json'; do run --size 300 $flags; echo $?; done\n"
                   "\"$study\" merge a.json --out run.json; echo $?\n"
                   "[[ $before == \"$(ls -A; cksum run.json)\" ]] && echo untouched");
  EXPECT_EQ(both.code, 0);
  EXPECT_EQ(both.out, "2\n2\n2\n2\n2\n2\nuntouched\n");
  EXPECT_THAT(both.errors, HasSubstr("another study process is writing 'run.json'"));
  EXPECT_THAT(both.errors, Not(HasSubstr("300")));
  EXPECT_TRUE(parse_results(read("run.json")).complete);
}

TEST_F(TwoRuns, OfSeveralStartedTogetherOneGoesAhead) {
  const Finished all = shell(
      "touch stall-at-100 codes; for _ in 1 2 3 4; do { \"$faulty\" --kernel starter --impl kokkos "
      "--variant stalls --size 100 --verify-only --out run.json; echo $? >>codes; } & done\n"
      "for _ in {1..1500}; do (($(wc -l <codes) < 3)) || break; sleep 0.02; done\n"
      "rm stall-at-100; wait");
  EXPECT_EQ(read("codes"), "2\n2\n2\n0\n") << all.errors;
}

TEST_F(TwoRuns, ShardsShareANameButNoShardRunsTwice) {
  const Finished both =
      beside_a_run("--shard 0/2 --gbench-out g.json",
                   "run --shard 1/2 --gbench-out g.json; echo $?; run --shard 0/2; echo $?");
  EXPECT_EQ(both.out, "0\n2\n") << both.errors;
  EXPECT_TRUE(exists("g.json") && exists("g.shard-1-of-2.json"));
  expect_done("\"$study\" merge run.json run.shard-1-of-2.json --out all.json");
  EXPECT_EQ(backups(), "");
}

TEST_F(TwoRuns, ShardsStartedTogetherEachGetAFileAndResumeIt) {
  const std::string array =
      "for i in 0 1 2 3; do \"$study\" --kernel vecadd --impl host --size 1,2,3 --verify-only "
      "--shard $i/4 --resume --out run.json & tasks[i]=$!; done\n"
      "for task in ${tasks[@]}; do wait $task; done; \"$study\" merge run*.json --out all.json";
  expect_done(array);
  const std::string first = snapshot();
  expect_done(array);
  EXPECT_EQ(snapshot(), first);
  EXPECT_EQ(backups(), "");
}

TEST_F(TwoRuns, AFilePutThereDuringARunIsKept) {
  EXPECT_EQ(beside_a_run("", "mv a.json run.json").code, 0);
  EXPECT_EQ(read("run.json~"), measured);
  EXPECT_TRUE(parse_results(read("run.json")).complete);
}

}  // namespace
}  // namespace study::test
