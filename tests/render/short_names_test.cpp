#include "bench/render/short_names.hpp"

#include <gmock/gmock.h>

#include <random>
#include <set>

namespace study::test {
namespace {

TEST(ShortName, LosesItsNamespacesAndKeepsItsTag) {
  EXPECT_EQ(short_name("APP_NS::UpdateKokkos/APP_NS::TagUpdateMove<3, 0, 0>", 36),
            "UpdateKokkos/TagUpdateMove<3,0,0>");
  EXPECT_EQ(short_name("a::b", 36), "a::b");
  EXPECT_THAT(short_name(std::string(80, 'x') + " lambda 12", 36), testing::EndsWith(" lambda 12"));
}

TEST(ShortNames, KeepWhatTellsThemApart) {
  const std::string head(40, 'h');
  const std::string tail(40, 't');
  const Names names = short_names({head + "_left_" + tail, head + "_right_" + tail}, 36);
  EXPECT_THAT(names,
              testing::ElementsAre(testing::HasSubstr("_left_"), testing::HasSubstr("_right_")));
  EXPECT_LE(names[0].size(), 39U);
}

TEST(ShortNames, DifferWheneverTheNamesDo) {
  const Names pieces{
      "NS::", "Other::", "Update", "/", "<3, 0>", "\u00e9\u00e9", std::string(25, 'x'),
      "::",   " #2"};
  std::mt19937 random(25);
  for (int round = 0; round < 300; ++round) {
    Names names(8);
    for (std::string& name : names) {
      for (auto count = random() % 9; count > 0; --count) name += pieces[random() % pieces.size()];
    }
    const Names shown = short_names(names, 24);
    EXPECT_EQ(std::set(shown.begin(), shown.end()).size(),
              std::set(names.begin(), names.end()).size());
  }
}

}  // namespace
}  // namespace study::test
