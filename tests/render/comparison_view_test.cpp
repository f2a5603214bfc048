#include "bench/base/text.hpp"
#include "bench/render/render.hpp"
#include "tests/support/shell.hpp"
#include "tests/support/synthetic.hpp"

namespace study::test {
namespace {

using testing::HasSubstr;

TEST(ComparisonView, NamesEachFileWithAsFewFoldersAsTellItFromTheOther) {
  const Results results = three_ratio_results();
  for (const Names& names :
       {Names{"a/all.json", "b/all.json", "a/all.json", "b/all.json"},
        {"/home/me/a/x/r.json", "/home/me/b/x/r.json", "a/x/r.json", "b/x/r.json"},
        {"./all.json", "/home/me/b/all.json", "all.json", "b/all.json"},
        {"/home/me/old.json", "b/new.json", "old.json", "new.json"},
        {"/home/me/all.json", "/home/me//all.json", "all.json", "all.json"}}) {
    EXPECT_THAT(
        render_comparison(compare_runs(results, results), {names[0], results}, {names[1], results},
                          Format::table),
        testing::AllOf(HasSubstr("Old: " + names[2] + " ("), HasSubstr("New: " + names[3] + " (")));
  }
}

using CompareWarnings = InFolder;

TEST_F(CompareWarnings, ComeOnceWhereverTheStreamsGo) {
  Results results = three_ratio_results();
  write("a/all.json", render_json(results));
  results.context.device.name = "Other GPU";
  write("b/all.json", render_json(results));
  for (const char* format : {"table", "markdown", "csv", "json"}) {
    for (const char* streams : {"2>&1", "2>&1 | cat", "| cat", ">/dev/null",
                                ">>log 2>>log; cat log; rm log", ">report"}) {
      const Finished run =
          study(fmt::format("compare a/all.json b/all.json --format {} {}", format, streams));
      EXPECT_EQ(split(run.out + run.errors, "the GPUs differ").size(), 2U) << format << streams;
    }
  }
}

}  // namespace
}  // namespace study::test
