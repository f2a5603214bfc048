#include <random>

#include "bench/base/text.hpp"
#include "bench/cli/options/command_line.hpp"
#include "tests/support/harness.hpp"

namespace study::test {
namespace {

using testing::HasSubstr;

const std::string plain =
    "kernel = \"vecadd\"\nblock = [64, \"32x8\"]\ndry-run = true\nout = \"a#b.json\"\n";

TEST(ConfigFile, ReadsTheSameHoweverItWasSaved) {
  const FlagValues expected{
      {"kernel", "vecadd"}, {"block", "64,32x8"}, {"dry-run", "true"}, {"out", "a#b.json"}};
  const Names spellings{
      plain,
      "\xEF\xBB\xBF" + plain,
      join(split(plain, "\n"), "\r\n"),
      join(split(plain, "\n"), "\r"),
      "# notes\n\n" + join(split(plain, "\n"), " \t# a \"comment\" = [\n"),
      "[run]\n\"Kernel\"='vecadd'\nteam=[\n 64, # small\n 32x8,\n]\ndry_run=true\nout='a#b.json'"};
  for (const auto& text : spellings) EXPECT_EQ(parse_config(text, "f"), expected) << text;
}

TEST(ConfigFile, ReadsAllOfToml) {
  const std::vector<std::pair<std::string, FlagValues>> cases{
      {"run.seed = 0xff\nrun.steps = +1_000", {{"seed", "255"}, {"steps", "1000"}}},
      {"run = {out = 'é', margin = +2.5, size = [1e6, 1_0.5e1]}",
       {{"out", "é"}, {"margin", "2.5"}, {"size", "1e6,10.5e1"}}},
      {R"(out = "caf\u00e9\t.json")", {{"out", "café\t.json"}}},
      {"kernel = \"\"\"\nstencil,\\\n  dot\"\"\"\nout = '''it's'''",
       {{"kernel", "stencil,dot"}, {"out", "it's"}}},
      {"seed = 9007199254740993", {{"seed", "9007199254740993"}}},
      {"out = 2025-01-31 # a date", {{"out", "2025-01-31"}}}};
  for (const auto& [text, values] : cases) EXPECT_EQ(parse_config(text, "f"), values) << text;
}

TEST(ConfigFile, BareWordsNeedNoQuotes) {
  EXPECT_EQ(parse_config("kernel = stencil, dot # caf\xe9\nsize = 2^20..64Mi\nmargin = 5%\n"
                         "transfers = True\nout = C:\\it's \"a\"=[1].json\nvariant = [\n"
                         "  tuned, 'a,#b', # \"c\n  \"d\\\"]\", team]\ntimeout = 5m",
                         "f"),
            (FlagValues{{"kernel", "stencil, dot"},
                        {"size", "2^20..64Mi"},
                        {"margin", "5%"},
                        {"transfers", "True"},
                        {"out", "C:\\it's \"a\"=[1].json"},
                        {"variant", "tuned,a,#b,d\"],team"},
                        {"timeout", "5m"}}));
  EXPECT_EQ(parse_config("out = {job}.json", "f").at("out"), "{job}.json");
  EXPECT_EQ(parse_config("out =\u00a0'a.json'", "f").at("out"), "a.json");
}

TEST(ConfigFile, ErrorsNameTheLineAndTheCause) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {"\nkernal = 'x'", "f, line 2: unknown key 'kernal'; did you mean 'kernel'"},
      {"rounds = 3\r\n\r\nrounds = 4", "line 3: not valid TOML"},
      {"block = 3\n[run]\nteam = 4", "line 3: 'team' is set twice"},
      {"steps = 0\nblock = 0", "line 1: --steps"},
      {"kernel = stencil\n\nsteps = 10.000", "line 3: --steps: '10.000' is not a whole number"},
      {"run = {out = 'é', size = 1.000}", "line 1: --size: '1.000' is not a whole number"},
      {"size = [[32, 8]]", "write a shape as \"32x8\""},
      {"steps = [1, 200]", "'steps' takes one value"},
      {"out = \"a\\u0000b\"", "cannot hold"},
      {"\n[run.more]\nsteps = 1", "line 2: unknown section [more]"},
      {"\nout = 'caf\xe9.json'", "save the file as UTF-8"},
      {"[[run]]", "unknown section"},
      {"size = 0", "line 1: --size: '0' must be at least 1"},
      {"size = [1, 2", "line 1: not valid TOML: Error while parsing array"},
      {"out = \"a", "line 1: not valid TOML: Error while parsing string"},
      {"out = 'a' 'b'", "line 1: not valid TOML"},
      {"kernel", "line 1: not valid TOML: Error while parsing key-value pair"},
      {"[other]", "unknown section"},
      {std::string("\xFF\xFEk\0", 4), "UTF-16"}};
  for (const auto& refused : cases)
    EXPECT_THAT(refusal([&] { parse_config(refused.first, "f"); }), HasSubstr(refused.second));
}

TEST(ConfigFile, DamagedTextIsReadOrRefusedWithItsLine) {
  std::mt19937_64 random(3);
  const std::string alphabet = "[]\"'\\#=,\n\r x1{}.";
  for (int trial = 0; trial < 3000; ++trial) {
    std::string text = plain.substr(0, 1 + random() % plain.size());
    for (int edit = 0; edit < 3; ++edit)
      text[random() % text.size()] = alphabet[random() % alphabet.size()];
    try {
      EXPECT_LE(parse_config(text, "f").size(), 4U);
    } catch (const BadInput& error) {
      EXPECT_THAT(error.what(), testing::StartsWith("f, line "));
    }
  }
}

}  // namespace
}  // namespace study::test
