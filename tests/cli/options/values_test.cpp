#include "bench/cli/options/values.hpp"

#include <random>

#include "bench/base/text.hpp"
#include "tests/support/harness.hpp"

namespace study::test {
namespace {

using testing::HasSubstr;
using Sizes = std::vector<Extents>;

TEST(Sizes, EverySpellingGivesItsValue) {
  const std::vector<std::pair<const char*, Index>> spellings{
      {"1000003", 1000003}, {"2^28", 1 << 28},   {"2^31+1", 2147483649},
      {"2^10-1", 1023},     {"1e6", 1000000},    {"1.5E+6", 1500000},
      {"64Mi", 64 << 20},   {"64 mi", 64 << 20}, {"0.5Ki", 512},
      {"2k", 2000},         {"1_000", 1000},     {"9007199254740993", 9007199254740993}};
  for (const auto& [text, value] : spellings) EXPECT_EQ(parse_sizes(text), Sizes{{value}}) << text;
}

TEST(Sizes, ListsShapesAndRanges) {
  EXPECT_EQ(parse_sizes(" 4096 X 2^3 , 7,7"), (Sizes{{4096, 8}, {7}}));
  EXPECT_EQ(parse_sizes("64..2^8"), (Sizes{{64}, {128}, {256}}));
  EXPECT_EQ(parse_sizes("3..13"), (Sizes{{3}, {6}, {12}, {13}}));
  EXPECT_EQ(parse_sizes("2x4..8x8"), (Sizes{{2, 4}, {4, 8}, {8, 8}}));
}

TEST(Sizes, RefusalsNameTheCause) {
  const std::vector<std::pair<const char*, const char*>> cases{
      {"0", "at least 1"},
      {"4x0", "at least 1"},
      {"-5", "negative"},
      {"2^64", "overflows"},
      {"1e30", "overflows"},
      {"99999999999999999999", "overflows"},
      {"2^62+9223372036854775807", "overflows"},
      {"1.5", "whole number"},
      {"1.000", "whole number"},
      {"1.25e1", "whole number"},
      {"abc", "whole number"},
      {"2^-1", "whole number"},
      {"4x", "lacks a number"},
      {"8..4", "must rise"},
      {"4..8x8", "must rise"},
      {"1..2..4", "two ends"},
      {" , ", "needs a value"}};
  for (const auto& refused : cases) {
    EXPECT_THAT(refusal([&] { parse_sizes(refused.first); }), HasSubstr(refused.second))
        << refused.first;
  }
}

TEST(Sizes, PrintedShapesReadBack) {
  std::mt19937_64 random(1);
  for (int trial = 0; trial < 2000; ++trial) {
    Extents size(1 + random() % 3);
    for (Index& extent : size) extent = 1 + static_cast<Index>(random() >> (2 + random() % 62));
    EXPECT_EQ(parse_sizes(size_text(size)), Sizes{size});
  }
}

TEST(Sizes, RandomTextIsRefusedOrPositive) {
  std::mt19937_64 random(2);
  const std::string alphabet = "01299^^exX..,+- kMi_";
  int accepted = 0;
  for (int trial = 0; trial < 20000; ++trial) {
    std::string text(1 + random() % 8, ' ');
    for (char& c : text) c = alphabet[random() % alphabet.size()];
    try {
      for (const auto& size : parse_sizes(text))
        EXPECT_THAT(size, testing::Each(testing::Gt(0))) << text;
      ++accepted;
    } catch (const BadInput& error) {
      EXPECT_THAT(error.what(), testing::StartsWith("--size"));
    }
  }
  EXPECT_GT(accepted, 500);
}

TEST(Blocks, ShapesRangesAndAuto) {
  EXPECT_EQ(parse_blocks("AUTO,32x8,256x1,64..256"),
            (std::vector<Block>{{}, {32, 8}, {256}, {64}, {128}}));
  EXPECT_THAT(refusal([] { parse_blocks("1x2x3x4"); }), HasSubstr("3 sides"));
  EXPECT_THAT(refusal([] { parse_blocks("2^32"); }), HasSubstr("at most"));
}

TEST(Percent, TakesAnOptionalSign) {
  EXPECT_EQ(parse_percent("--margin", "2.5 %"), 2.5);
  for (const char* text : {"nan", "-1", "100", "", "2,5"}) {
    EXPECT_THAT(refusal([&] { parse_percent("--margin", text); }), HasSubstr("percentage"));
  }
}

TEST(Names, UnknownOneListsTheValidAndTheNearest) {
  EXPECT_EQ(named<Impl>("impl", " KoKKos"), Impl::kokkos);
  EXPECT_EQ(
      refusal([] { named<Impl>("impl", "kokos"); }),
      "unknown impl 'kokos'; did you mean 'kokkos'? Valid: native, kokkos, vendor, host, control");
}

TEST(Names, OneThatIsLikeNoValidOneGetsNoGuess) {
  EXPECT_EQ(refusal([] {
              find_name("kernel", "launch", {"dot", "stencil"});
            }),
            "unknown kernel 'launch'. Valid: dot, stencil");
}

}  // namespace
}  // namespace study::test
