// Characters in a name that would steer a terminal or reorder a page.
#include <nlohmann/json.hpp>

#include "bench/base/text.hpp"
#include "tests/support/shell.hpp"

namespace study::test {
namespace {

using testing::HasSubstr;
using testing::Not;

// Escape, bell, delete, C1's CSI, line separator, and then marks, overrides and isolates.
// NOLINTBEGIN(misc-misleading-bidirectional)
const std::vector<std::string> steering{"\033]",  "\a",     "\x7f",   "\u009b", "\u2028", "\u061c",
                                        "\u200f", "\u202a", "\u202e", "\u2066", "\u2069"};
// NOLINTEND(misc-misleading-bidirectional)

TEST(Printable, KeepsLettersAndBlanksWhatSteers) {
  const std::string letters = "données Ā \u05d0\u05d1 行列 \u2014 \U0001f600 \xe9";
  EXPECT_EQ(printable(letters), letters);
  EXPECT_EQ(printable("a\x9b\xe2\n"), "a \xe2 ");
  for (const auto& text : steering)
    EXPECT_EQ(replaced(replaced(printable("a" + text + "b"), " ", ""), "]", ""), "ab");
}

using SteeringName = InFolder;

TEST_F(SteeringName, ReachesNoOutputAndSurvivesInJson) {
  const std::string name = "é" + join(steering, "x") + "\nforged.mtx";
  write(name, "%%MatrixMarket matrix coordinate real general\n2 2 1\n1 1 1\n");
  const std::string run = "\"$study\" --impl host --rounds 2 --matrix *.mtx";
  std::string script = fmt::format(
      "{} --out a.json --gbench-out g.json; cat g.json\n\"$study\" report a.json; cat "
      "report.html\n\"$study\" --kernel \"$(echo *.mtx | head -n1)\"\nif command -v script; then "
      "TERM=xterm script -qec '{}' /dev/null; fi\n",
      run, run);
  for (const char* format : {"table", "markdown", "csv", "json"}) {
    for (const std::string& command :
         {run, run + " --dry-run", fmt::format("\"$study\" report a.json"),
          fmt::format("\"$study\" compare a.json a.json")})
      script += fmt::format("{} --format {}\n", command, format);
  }
  const Finished all = shell("exec 2>&1\n" + script);
  EXPECT_THAT(all.out, HasSubstr("</html>"));
  EXPECT_THAT(all.out, Not(HasSubstr("\nforged")));
  for (const auto& text : steering) EXPECT_EQ(all.out.find(text), std::string::npos);
  EXPECT_EQ(nlohmann::json::parse(read("a.json"))["results"][0]["input"], name);
}

}  // namespace
}  // namespace study::test
