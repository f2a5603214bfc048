#include <nlohmann/json.hpp>

#include <random>

#include "bench/base/text.hpp"
#include "bench/render/page/page.hpp"
#include "bench/render/render.hpp"
#include "bench/results/results_file.hpp"
#include "tests/support/harness.hpp"
#include "tests/support/shell.hpp"
#include "tests/support/synthetic.hpp"

namespace study::test {
namespace {

using nlohmann::json;
using testing::HasSubstr;

std::string sample_text() {
  Results results = three_ratio_results();
  results.context.tools = {"tool.so"};
  results.context.shard = {1, 3};
  results.context.seed = (std::uint64_t{1} << 62) + 1;
  results.context.parts = {{"GPU-1", "today", {1, 2, 3}, 4},
                           {"GPU-2", "later", {2000, 2000, 2000}, 3}};
  results.sources = {{"stencil", Impl::kokkos, "a.cpp", "int a;\n"},
                     {"stencil", Impl::kokkos, "a.hpp", "int b;\n", true}};
  results.workloads = {{"stencil", "a title", Form::loop_2d, "tiled"}};
  results.rules = {{{"Tile it", "mdrange", "tiled", "layout", "a loop", true}, "stencil"}};
  for (Row& row : results.rows) row.part = 1;
  Row& row = results.rows[0];
  row.unfinished = row.counts_launches = true;
  row.later_samples = row.copy_in_samples = row.copy_out_samples = {0.1, 1.0 / 3};
  row.policy = "policy";
  row.of.params = {{"order", 4}, {"particles", 0}};
  return render_json(results);
}

std::string edited(const char* pointer, const json& value) {
  json file = json::parse(sample_text());
  file[json::json_pointer(pointer)] = value;
  return file.dump();
}

std::string cause_of(const std::string& text) {
  return refusal([&] { parse_results(text); });
}

TEST(ResultsReader, ReadsBackAllThatWasWritten) {
  EXPECT_EQ(render_json(parse_results(sample_text())), sample_text());
}

TEST(ResultsReader, ReadsWhatAnEditorSavedAgain) {
  json file = json::parse(sample_text());  // which sorts the keys
  file["note"] = {{"by", {"someone", {{"results", 1}}}}};
  file["results"][0]["colour"] = "red";
  file["results"][0]["size"] = {1e3, 1000.0};
  file["schema"] = 1.0;
  const std::string text = "\xEF\xBB\xBF" + replaced(file.dump(4), "\n", "\r\n") + "\r\n\r\n";
  EXPECT_EQ(render_json(parse_results(text)), sample_text());
}

TEST(ResultsReader, NamesTheCauseOfEachRefusal) {
  const std::vector<std::pair<std::string, const char*>> cases{
      {" \r\n", "empty"},
      {std::string("\xFF\xFE{\0", 4), "UTF-16"},
      {"kernel,impl\n", "not valid JSON"},
      {sample_text() + sample_text(), "not valid JSON"},
      {"[1e999]", "too large"},
      {R"({"context": {}, "benchmarks": []})", "not a study results file"},
      {"[1]", "not a study results file"},
      {R"({"results": [{"new": "form"}], "schema": 2})", "schema 2, newer"},
      {R"({"schema": 1, "results": [], "results": []})", "'results' twice"},
      {R"({"schema": 1, "x": )" + std::string(100000, '['), "deeper than the limit of 32"},
      {edited("/results", 3), "results is 3"},
      {edited("/context", nullptr), "context.backend is missing"},
      {edited("/results/2/samples_us/1", -1), "results[2].samples_us[1] is -1"},
      {edited("/results/2/samples_us", json::array()), "the samples behind median_us"},
      {edited("/results/2/size/0", 1.5), "results[2].size[0] is 1.5"},
      {edited("/results/2/status", "fine"), "one of ok, skipped, failed"},
      {edited("/results/0/params/order", "four"), "results[0].params.order is \"four\""},
      {edited("/results/0/params", {1}), "results[0].params is an array; it must be an object"},
      {edited("/context/shard/index", 3), "context.shard.index is 3"},
      {edited("/context/ceilings_gbps/read", 1e-9), "ceilings_gbps.read is 1e-09"},
      {edited("/workloads/0/form", "round"), "workloads[0].form is \"round\""},
      {edited("/rules/0/after", nullptr), "rules[0].after is missing"},
      {edited("/results/2/part", 2), "part 2"}};
  for (const auto& [text, cause] : cases) EXPECT_THAT(cause_of(text), HasSubstr(cause));
}

TEST(ResultsReader, CallsEveryPrefixTruncated) {
  const std::string text = sample_text();
  for (std::size_t length = 1; length + 2 < text.size(); length += 37)
    ASSERT_THAT(cause_of(text.substr(0, length)), HasSubstr("truncated")) << length;
}

TEST(ResultsReader, WhateverItAcceptsCanBeShown) {
  const json fields = json::parse(sample_text()).flatten();
  const std::vector<json> values{nullptr,    0,  1,      -1,       1e-6, 1e15,  1e30,
                                 2147483647, "", "host", "failed", true, false, json::array(),
                                 {{"a", 1}}};
  std::mt19937 random(3);
  int accepted = 0;
  for (int trial = 0; trial < 600; ++trial) {
    const std::string pointer = std::next(fields.begin(), random() % fields.size()).key();
    const json& value = values[random() % values.size()];
    SCOPED_TRACE(pointer + " = " + value.dump());
    std::vector<ResultsFile> files{{"sound", three_ratio_results()}};
    try {
      files.push_back({"odd", parse_results(edited(pointer.c_str(), value))});
    } catch (const BadInput&) {
      continue;
    }
    ++accepted;
    const std::string shown = make_page(gather(files)).html +
                              render_explanations(files[1].results, Format::csv) +
                              render_comparison(compare_runs(files[0].results, files[1].results),
                                                files[0], files[1], Format::csv);
    for (const char* nonsense : {"nan", "inf"}) {
      for (const char* before : {"'", ",", "-", " ", ">"})
        ASSERT_EQ(shown.find(fmt::format("{}{}", before, nonsense)), std::string::npos);
    }
  }
  EXPECT_GT(accepted, 100);
}

using FileCommands = InFolder;

TEST_F(FileCommands, ABadFileIsExitTwoWithItsNameAndWritesNothing) {
  write("good.json", sample_text());
  write("cut.json", sample_text().substr(0, 900));
  shell("truncate -s 600M huge.json; mkdir folder.json");
  for (const auto& [name, cause] : {std::pair{"cut.json", "truncated"},
                                    {"absent.json", "No such file"},
                                    {"folder.json", "Is a directory"},
                                    {"huge.json", "512 MiB"}}) {
    for (const char* command :
         {"explain ", "report good.json ", "compare good.json ", "merge --out all.json "}) {
      const Finished run = study(fmt::format("{}{}", command, name));
      EXPECT_EQ(run.code, 2) << command << name;
      EXPECT_THAT(run.errors, testing::AllOf(HasSubstr(name), HasSubstr(cause)));
    }
  }
  EXPECT_FALSE(exists("report.html") || exists("all.json"));
}

TEST_F(FileCommands, BadArgumentsAreExitTwoAndSpareTheInputs) {
  write("a.json", sample_text());
  for (const auto& [words, cause] :
       {std::pair{"explain", "needs FILE"},
        {"compare a.json", "needs OLD NEW"},
        {"explain a.json a.json", "unexpected"},
        {"merge a.json", "--out"},
        {"explain a.json --kernel stencl", "did you mean 'stencil'"},
        {"explain a.json --kernel launch", "'launch'. Valid for these results files: "},
        {"report a.json --format html --out ./a.json", "would replace"},
        {"report a.json --format pdf", "html"},
        {"compare a.json a.json --fail-above x", "percentage"}}) {
    const Finished run = study(words);
    EXPECT_EQ(run.code, 2) << words;
    EXPECT_THAT(run.errors, HasSubstr(cause));
  }
  EXPECT_EQ(read("a.json"), sample_text());
}

TEST_F(FileCommands, AnIncompleteRunIsUsedAndMarked) {
  write("a.json", edited("/complete", false));
  for (const char* words : {"explain --kernel stencil a.json", "report a.json --format markdown",
                            "report a.json --out /dev/stdout", "compare a.json a.json"}) {
    const Finished run = shell(fmt::format("set -o pipefail; \"$study\" {} | cat", words));
    EXPECT_EQ(run.code, 0) << run.errors;
    EXPECT_THAT(run.out, testing::AllOf(HasSubstr("INCOMPLETE"), HasSubstr("stencil")));
  }
}

}  // namespace
}  // namespace study::test
