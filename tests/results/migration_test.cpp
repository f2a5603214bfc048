// Files that earlier releases wrote.
#include <nlohmann/json.hpp>

#include <fstream>

#include "bench/base/lists.hpp"
#include "bench/base/text.hpp"
#include "bench/render/render.hpp"
#include "bench/results/results_file.hpp"
#include "bench/results/trace/trace_file.hpp"
#include "tests/support/ports.hpp"
#include "tests/support/saved_runs.hpp"
#include "tests/support/shell.hpp"

namespace study::test {
namespace {

using nlohmann::json;
using testing::ElementsAre;
using testing::FieldsAre;

// Each field of a published file must come back, whatever a later release adds.
void expect_every_file_opens_whole(const std::string& folder, std::size_t fewest_files) {
  const auto files = results_files_in(folder.c_str());
  for (const auto& path : files) {
    const json saved = json::parse(std::ifstream(path));
    json again = json::parse(render_json(read_results(path)));
    // A later release may find more verdicts, which would shift the others.
    std::erase_if(again["verdicts"].get_ref<json::array_t&>(), [&](const json& verdict) {
      return std::ranges::none_of(saved["verdicts"], [&](const json& old) {
        return old["kernel"] == verdict["kernel"] && old["basis"] == verdict["basis"];
      });
    });
    // And more diagnoses, or better advice for them.
    for (std::size_t i = 0; i < saved["results"].size(); ++i) {
      const json old = saved["results"][i].value("diagnoses", json::array());
      json& found = again["results"].at(i).at("diagnoses");
      const auto ids = mapped(found, [](const json& each) { return each["id"]; });
      for (const json& each : old) ASSERT_TRUE(contains(ids, each["id"])) << path << each;
      found = old;
    }
    for (const json& change : json::diff(saved, again))
      ASSERT_EQ(change["op"], "add") << path << change;
  }
  EXPECT_GE(files.size(), fewest_files);
}

TEST(Migration, OpensEveryPublishedFileWhole) { expect_every_file_opens_whole("results", 7); }

TEST(Migration, OpensFilesOfOlderVersionsWhole) { expect_every_file_opens_whole("tests/data", 2); }

using Releases = InFolder;

TEST_F(Releases, OfEarlierCommitsOpenWhole) {
  for (const std::string commit : {"39d9de2", "b1670fe"}) {
    if (shell(R"(git -C "$source" cat-file -e )" + commit).code != 0)
      GTEST_SKIP() << "needs a clone that has commit " << commit;
    ASSERT_EQ(
        shell(fmt::format(R"(git -C "$source" archive --prefix={0}/ {0} results | tar x)", commit))
            .code,
        0);
    expect_every_file_opens_whole(folder / commit, 11);
  }
  const auto traces = trace_files_in(folder.c_str());
  EXPECT_EQ(traces.size(), 7U);
  for (const auto& path : traces) {
    const json saved = json::parse(std::ifstream(path));
    const json again = json::parse(trace_text(std::get<Trace>(read_saved(path))));
    for (const char* field : {"complete", "context", "programs"}) {
      for (const json& change : json::diff(saved[field], again[field]))
        ASSERT_EQ(change["op"], "add") << path << change;
    }
  }
}

TEST(Migration, DeclaresTheSuitesWorkloadsThatAFileRan) {
  const Results results = read_results(STUDY_SOURCE "/tests/data/stencil-0.1.0.json");
  EXPECT_THAT(results.workloads,
              ElementsAre(FieldsAre("stencil", "stencil on a 2-D grid", Form::loop_2d, "")));
  EXPECT_THAT(mapped(results.rules, &WorkloadRule::after), ElementsAre("mdrange-tiled"));
}

TEST(Migration, MakesNoRuleOfARewrite) {
  const Ports ports({read_results(STUDY_SOURCE "/tests/data/suite-schema-1.json")});
  EXPECT_THAT(
      mapped(chained<CodingRule>({ports.stages.rules.worthwhile, ports.stages.rules.general}),
             &CodingRule::advice),
      testing::AllOf(testing::SizeIs(testing::Gt(3U)),
                     testing::Each(testing::Not(testing::HasSubstr("scan")))));
}

TEST(Migration, AddsNothingToAFileThatHasItsOwnDeclarations) {
  Results results = three_ratio_results();
  results.rows[4].variant = "mdrange-tiled";
  results.rows[4].twin = "";
  json file = json::parse(render_json(results));
  const Results declared = parse_results(file.dump());
  EXPECT_TRUE(declared.rules.empty() && declared.rows[4].based_on.empty());
  file.erase("workloads");
  const Results older = parse_results(file.dump());
  EXPECT_EQ(older.rules.size(), 1U);
  EXPECT_EQ(older.rows[4].based_on, "mdrange");
}

}  // namespace
}  // namespace study::test
