// The help that the launcher gives before any build, and the program's own.
#include <cctype>

#include "bench/base/text.hpp"
#include "bench/cli/options/usage.hpp"
#include "tests/support/shell.hpp"

namespace study::test {
namespace {

using testing::FieldsAre;
using testing::HasSubstr;

// CLI11's releases wrap and pad differently.
std::string without_blanks(std::string text) {
  std::erase_if(text, [](unsigned char letter) { return std::isspace(letter) != 0; });
  return text;
}

// A copy of the launcher with nothing to build, so that any attempt to would fail.
class FreshClone : public InFolder {
 protected:
  Finished launcher(const std::string& arguments) const {
    return shell(R"(unset ${!STUDY_*}; cp -r "$source"/{study,setup} .; ./study )" + arguments);
  }

  template <class Wanted>
  void expect_saved_help(const std::string& command) const {
    Wanted settings;
    const Usage usage = usage_of(settings);
    const std::string saved = launcher(command + " --help").out;
    SCOPED_TRACE("if the help has changed, run setup/remake-help");
    EXPECT_THAT(saved, HasSubstr(usage.footer));
    EXPECT_THAT(without_blanks(saved), HasSubstr(without_blanks(usage.purpose)));
    for (const Flag& flag : usage.flags()) {
      EXPECT_THAT(saved, HasSubstr("--" + flag.name));
      EXPECT_THAT(without_blanks(saved), HasSubstr(without_blanks(flag.placeholder + flag.help)));
    }
    EXPECT_THAT(study(command + " --help").out, HasSubstr(usage.footer));
  }
};

TEST_F(FreshClone, HasTheProgramsHelpForEveryCommand) {
  expect_saved_help<RunCommand>("run");
  expect_saved_help<ListCommand>("list");
  expect_saved_help<ExperimentCommand>("experiment");
  expect_saved_help<ExplainCommand>("explain");
  expect_saved_help<ReportCommand>("report");
  expect_saved_help<CompareCommand>("compare");
  expect_saved_help<MergeCommand>("merge");
  expect_saved_help<TraceCommand>("trace");
  expect_saved_help<NewCommand>("new");
  for (const char* words : {"--help", "-h", "help", "--kernel dot --help"})
    EXPECT_THAT(launcher(words), FieldsAre(0, HasSubstr("Commands, each with"), "")) << words;
  EXPECT_THAT(launcher("help compare").out, HasSubstr("--fail-above"));
  EXPECT_THAT(launcher("test --help").out, HasSubstr("./study test"));
  EXPECT_FALSE(exists("build"));
}

TEST_F(FreshClone, LeavesATracedProgramsWordsAlone) {
  // It then goes on to build, which fails here.
  for (const char* words :
       {"trace -- ./app --help --its-own --backend host", "trace --native --own --kokkos b"}) {
    const Finished run = launcher(words);
    EXPECT_THAT(run.errors, HasSubstr("configuring")) << words;
    EXPECT_EQ(run.out, "");
  }
}

TEST_F(FreshClone, RefusesAMistypedWordBeforeBuilding) {
  EXPECT_THAT(launcher("reprot a.json"),
              FieldsAre(2, "", HasSubstr("unknown command reprot. Valid: run")));
  EXPECT_THAT(launcher("--kernal=dot"), FieldsAre(2, "", HasSubstr("unknown option '--kernal'")));
  EXPECT_THAT(launcher("explain a.json --size 3"),
              FieldsAre(2, "", HasSubstr("./study explain --help")));
  EXPECT_THAT(
      launcher("--Kernel dot --team 32 --dry-run --note --odd --kokkos-num-threads=1").errors,
      HasSubstr("configuring"));
}

}  // namespace
}  // namespace study::test
