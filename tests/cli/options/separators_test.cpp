// Spaces and commas between digits, in every kind of value and through to the rerun command.
#include <nlohmann/json.hpp>

#include <random>

#include "bench/base/text.hpp"
#include "bench/cli/options/separators.hpp"
#include "bench/cli/options/values.hpp"
#include "tests/support/harness.hpp"
#include "tests/support/options.hpp"
#include "tests/support/shell.hpp"

namespace study::test {
namespace {

using testing::HasSubstr;
using Sizes = std::vector<Extents>;

TEST(Separators, SpacesPartAListOrGroupThousands) {
  const std::vector<std::pair<const char*, Sizes>> cases{
      {"1024 2048", {{1024}, {2048}}},
      {"10\t20\n300", {{10}, {20}, {300}}},
      {"256 512 1024", {{256}, {512}, {1024}}},
      {"2^10 2^7 128", {{1024}, {128}}},
      {"1k 2 Ki .5k", {{1000}, {2048}, {500}}},
      {"32x8 16 x 16", {{32, 8}, {16, 16}}},
      {"2 .. 4 9", {{2}, {4}, {9}}},
      {"2 ^ 10 + 1", {{1025}}},
      {"1 000 000", {{1000000}}},
      {"1\u00a0048\u202f576", {{1048576}}},
      {"16 777 216", {{16777216}}},
      {"1 000 2 000, 16 384x4 096", {{1000}, {2000}, {16384, 4096}}},
      {"64,128,256", {{64}, {128}, {256}}},
      {"008,016", {{8}, {16}}},
      {"16, 384", {{16}, {384}}}};
  for (const auto& [text, sizes] : cases) EXPECT_EQ(parse_sizes(text), sizes) << text;
  EXPECT_EQ(parse_list("--kernel", "dot,\u00a0scan"), (Names{"dot", "scan"}));
  EXPECT_EQ(parse_blocks("32 64"), (std::vector<Block>{{32}, {64}}));
  EXPECT_EQ(parse_blocks("auto 128 256,1 024"), (std::vector<Block>{{}, {128}, {256}, {1024}}));
  EXPECT_EQ(parse_blocks("8,192"), (std::vector<Block>{{8}, {192}}));
  EXPECT_EQ(to_options({{"steps", "12 500"}}).selection.steps, 12500);
  EXPECT_EQ(parse_seconds("--timeout", "1 500 ms"), 1.5);
}

TEST(Separators, RefusalsGiveTheReadings) {
  const std::vector<std::array<std::string, 3>> cases{
      {"size", "128 256", "write 128256 or 128,256"},
      {"size", "1,048,576", "'1,048,576' has a thousands separator; write 1048576"},
      {"size", "1, 048, 576", "thousands separator; write 1048576"},
      {"size", "1  024", "thousands separator; write 1024"},
      {"size", "64..1,000", "thousands separator; write 1000"},
      {"size", "4,096x4,096", "thousands separator; write 4096"},
      {"size", "16,777,216", "write 16777216, or '16, 777, 216' for a list"},
      {"size", "1.000.000", "thousands separator; write 1000000"},
      {"size", "1'000", "thousands separator; write 1000"},
      {"block", "1,024", "thousands separator; write 1024"},
      {"steps", "12,500", "thousands separator; write 12500"},
      {"guard", "4,096", "thousands separator; write 4096"},
      {"timeout", "1,500", "write 1500, or 1.500 for a fraction"},
      {"shard", "0/1,000", "thousands separator"},
      {"shard", "1 2/40", "takes one number"},
      {"steps", "10 20", "takes one number"},
      {"rounds", "1 2", "takes one number"},
      {"seed", "1 2", "takes one number"},
      {"device", "0 1", "takes one number"},
      {"margin", "2 5", "takes one number"},
      {"max-overhead", "1 0%", "takes one number"}};
  for (const auto& refused : cases) {
    const auto& [flag, text, cause] = refused;
    const FlagValues values{{flag, text}};
    EXPECT_THAT(refusal([&] { to_options(values); }), HasSubstr(cause));
    for (const char* quote : {"\"", ""}) {
      const std::string config = fmt::format("{} = {}{}{}", flag, quote, text, quote);
      EXPECT_THAT(refusal([&] { parse_config(config, "f"); }), HasSubstr(cause)) << config;
    }
  }
  EXPECT_THAT(refusal([] { parse_config("size = [1,048,576]", "f"); }), HasSubstr("separator"));
  EXPECT_EQ(parse_sizes(parse_config("size = [16,384]", "f").at("size")), (Sizes{{16}, {384}}));
}

TEST(Separators, WhatIsAcceptedIsWrittenOutToReadTheSame) {
  std::mt19937 random(8);
  const Names pieces{"1", "8", "16", "192", "384", "024", "000",
                     " ", " ", ",",  ", ",  "x",   "k",   "^"};
  int accepted = 0;
  for (int trial = 0; trial < 10000; ++trial) {
    std::string text;
    for (auto left = 1 + random() % 6; left > 0; --left) text += pieces[random() % pieces.size()];
    Sizes sizes;
    try {
      sizes = parse_sizes(text);
    } catch (const BadInput&) {
      continue;
    }
    ++accepted;
    EXPECT_EQ(parse_sizes(list_text(number_items("--size", text, Counts::sizes))), sizes) << text;
  }
  EXPECT_GT(accepted, 2000);
}

using Rerun = InFolder;

TEST_F(Rerun, TheSavedCommandRunsTheSamePlan) {
  write("it's $HOME; a.mtx", "%%MatrixMarket matrix coordinate real general\n2 2 1\n1 1 1\n");
  write("my.toml",
        "kernel = ['vecadd', 'spmv']\nsize = ['1 000', '7 9', 16, 384]\nblock = '1 2'\n"
        "seed = '1 234'\nmargin = '3 %'\nmatrix = \"it's $HOME; a.mtx\"\nverify-only = true");
  const auto context_of = [&](const std::string& arguments) {
    const Finished run = study(arguments + " --format json");
    EXPECT_EQ(run.code, 0) << run.errors;
    return nlohmann::json::parse(run.out)["context"];
  };
  const auto first = context_of("--config my.toml");
  const auto command = first["command"].get<std::string>();
  EXPECT_THAT(command, HasSubstr("--size '1000, 7, 9, 16, 384' --block 1,2 "
                                 "--matrix 'it'\\''s $HOME; a.mtx'"
                                 " --seed 1234 --margin 3%"));
  const auto second = context_of(command.substr(command.find(' ')));
  EXPECT_EQ(second["plan"], first["plan"]);
  EXPECT_EQ(second["command"], command);
}

}  // namespace
}  // namespace study::test
