// --param, from its text to the results file. See tests/programs/powers.cpp.
#include <random>

#include "bench/base/text.hpp"
#include "bench/cli/options/command_line.hpp"
#include "bench/cli/options/values.hpp"
#include "bench/results/results_file.hpp"
#include "tests/support/harness.hpp"
#include "tests/support/shell.hpp"

namespace study::test {
namespace {

using testing::FieldsAre;
using testing::HasSubstr;

TEST(Params, ReadTheSameHoweverTheyAreTyped) {
  const ParamLists expected{{"cell", {16, 32, 64}}, {"order", {0, 2}}};
  for (const char* text : {"order=0,2,cell=16..64", " order = 0, 2 , cell = 16 32 64 ",
                           "cell=2^4,order=0,cell=32..64,order=2,0", "order=0 2 cell=16,32,64"})
    EXPECT_EQ(parse_params(text), expected) << text;
  for (const char* text :
       {"param = ['order=0,2', 'cell=16..64']", "[param]\norder = [0, 2]\ncell = '16..64'",
        "[run]\nparam = {order = [0, 2], cell = [16, 32, 64]}"})
    EXPECT_EQ(parse_params(parse_config(text, "f").at("param")), expected) << text;
}

TEST(Params, NameTheCauseOfEachRefusal) {
  const std::vector<std::pair<const char*, const char*>> cases{
      {"order", "NAME=LIST"},      {"=2", "needs a name"},
      {"order=", "and a value"},   {"a=b=2", "and a value"},
      {"order=-1", "is negative"}, {"order=1.5", "whole number"},
      {"order=2x2..4x4", "shape"}, {"cell=1,048,576", "thousands separator"},
      {"order=8..2", "must rise"}, {"order=2^60", "at most"}};
  for (const auto& each : cases)
    EXPECT_THAT(refusal([&] { parse_params(each.first); }), HasSubstr(each.second)) << each.first;
}

TEST(Params, AreSpelledSoThatTheyReadBack) {
  std::mt19937 random(12);
  const std::vector<Index> pool{0, 1, 8, 16, 24, 128, 192, 256, 384, 1000, 1 << 20};
  for (int trial = 0; trial < 500; ++trial) {
    ParamLists params;
    for (const char* name : {"a", "b-2", "c_3"}) {
      auto& values = params[name] = pool;
      std::shuffle(values.begin(), values.end(), random);
      values.resize(1 + random() % 4);
    }
    ASSERT_EQ(parse_params(params_list(params)), params) << params_list(params);
  }
}

class Sweeping : public InFolder {
 protected:
  Finished run(const std::string& flags) const {
    return shell("\"$faulty\" --impl host --rounds 2 --cache warm --out run.json " + flags);
  }

  // Each row's parameters, and the flops that its problem derived from them.
  Names measured() const {
    Names rows;
    for (const Row& row : parse_results(read("run.json")).rows)
      rows.push_back(fmt::format("{}: {}", params_text(row.of.params), row.cost.flops));
    return rows;
  }
};

TEST_F(Sweeping, MakesACaseOfEachCombination) {
  ASSERT_EQ(run("--kernel powers").code, 0);
  EXPECT_EQ(measured(), (Names{"order=1, terms=3: 24", "order=2, terms=3: 48"}));
  EXPECT_THAT(run("--kernel powers --param Order=5 --param terms=1,2"),
              FieldsAre(0, HasSubstr("powers f32 8, order=5, terms=2"), testing::_));
  EXPECT_EQ(measured(), (Names{"order=5, terms=1: 40", "order=5, terms=2: 80"}));
  EXPECT_THAT(parse_results(read("run.json")).context.command, HasSubstr("Order=5,terms=1,2"));
  EXPECT_EQ(run("--kernel powers --param order=6 --param terms=1,2 --resume").code, 2);
  EXPECT_THAT(shell("\"$faulty\" list --kernel powers").out,
              HasSubstr("--param order=1,2: the exponent"));
}

TEST_F(Sweeping, RefusesANameThatNoWorkloadHas) {
  EXPECT_THAT(run("--kernel powers --param ordr=2"),
              FieldsAre(2, "", HasSubstr("did you mean 'order'")));
  EXPECT_THAT(run("--kernel starter --param order=2"),
              FieldsAre(2, "", HasSubstr("no workload of this run has a parameter")));
  EXPECT_THAT(run("--kernel powers --param order=$(seq -s, 1001 1200) --param terms=1..2^53"),
              FieldsAre(2, "", HasSubstr("more than the limit")));
  ASSERT_EQ(run("--kernel starter,powers --size 8 --param order=4").code, 0);
  EXPECT_EQ(measured().back(), "order=4, terms=3: 96");
}

}  // namespace
}  // namespace study::test
