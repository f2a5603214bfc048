// Cases that differ only in a workload's own parameter stay apart in every view.
#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include "bench/analysis/suite/fleet.hpp"
#include "bench/base/lists.hpp"
#include "bench/base/text.hpp"
#include "bench/render/overview.hpp"
#include "bench/render/page/figures.hpp"
#include "bench/render/page/page.hpp"
#include "bench/render/records.hpp"
#include "bench/render/render.hpp"
#include "tests/support/synthetic.hpp"

namespace study::test {
namespace {

using nlohmann::json;
using testing::AllOf;
using testing::Contains;
using testing::ElementsAre;
using testing::EndsWith;
using testing::HasSubstr;
using testing::Not;

// A case for each set of parameters and each size. The nth set takes n times as long as the first.
Results results_with(const std::vector<Params>& sets, const Extents& sizes = {64}) {
  Results results{.complete = true, .context = gpu_context()};
  for (double factor = 1; const Params& params : sets) {
    for (const Index size : sizes) {
      for (Row row : three_ratio_results().rows) {
        row.of = {.kernel = "fem", .size = {size}, .params = params};
        scale(row, factor);
        results.rows.push_back(row);
      }
    }
    ++factor;
  }
  return results;
}

const std::vector<Params> two_orders{{{"order", 2}, {"cells", 8}}, {{"order", 4}, {"cells", 8}}};

// The views that are records: of report, explain and compare.
Names records_of(const Results& results, Format format) {
  const std::vector<ResultsFile> files{{"a.json", results}};
  const Study study = gather(files);
  return {is_for_scripts(format) ? in_format({}, verdict_records(study, format), format)
                                 : render_overview(study, {}, format, false),
          render_explanations(results, format),
          render_comparison(compare_runs(results, results), files[0], files[0], format)};
}

Page page_of(const Results& results) { return make_page(gather({{"a.json", results}})); }

Names chart_names(const Page& page) {
  return mapped(page.charts, [](const auto& chart) { return chart.first; });
}

TEST(Params, NameACaseWhereTheyVary) {
  std::vector<ResultsFile> files(2, {"a.json", results_with(two_orders)});
  files[1].results.context.device.name = "Other GPU";
  const Study study = gather(files);
  EXPECT_THAT(mapped(study.names, [](const auto& each) { return each.second; }),
              ElementsAre("fem order=2", "fem order=4"));
  EXPECT_THAT(as_plain_text(portability_document(study)),
              AllOf(HasSubstr("fem order=2  "), HasSubstr("fem order=4  ")));
  EXPECT_THAT(records_of(files[0].results, Format::table),
              testing::Each(AllOf(HasSubstr("order=2"), HasSubstr("order=4"))));
}

TEST(Params, AreTheLastColumnOfRecordsOnlyIfACaseHasAny) {
  const Results results = results_with({{}, two_orders[1]});
  Names views = records_of(results, Format::csv);
  views.push_back(render_csv(results));
  for (const auto& csv : views) {
    const Names lines = split(trim(csv), "\n");
    EXPECT_THAT(lines[0], EndsWith(",caveats,params"));
    EXPECT_THAT(lines[1], EndsWith(",,"));
    EXPECT_THAT(lines.back(), EndsWith(R"(,"cells=8, order=4")"));
  }
  for (const auto& text : records_of(results, Format::json)) {
    EXPECT_EQ(json::parse(text).front().at("params"), json::object());
    EXPECT_EQ(json::parse(text).back().at("params"), json(two_orders[1]));
  }
  for (const Format format : {Format::csv, Format::json})
    EXPECT_THAT(records_of(results_with({{}}), format), testing::Each(Not(HasSubstr("params"))));
}

TEST(Params, RowsAreComparedOnlyAtTheSameValue) {
  const Results before = results_with({two_orders[0]});
  const Results after = results_with({two_orders[1]});
  EXPECT_TRUE(compare_runs(before, after).changes.empty());
  const ResultsFile rank{"a.json", results_with(two_orders)};
  EXPECT_EQ(rank_speeds({&rank, &rank}).at(1).slowdown, 1);
}

TEST(Params, ASweepHoldsAllElseFixed) {
  const Results results = results_with(two_orders, {64, 128, 256});
  const auto cases_along = [&](const std::string& axis) {
    return mapped(sweeps_along(axis, all_rows(results)),
                  [](const Rows& sweep) { return grouped(sweep, std::mem_fn(&Row::of)).size(); });
  };
  EXPECT_THAT(cases_along(size_axis), ElementsAre(3, 3));
  EXPECT_THAT(cases_along("order"), ElementsAre(2, 2, 2));
  EXPECT_THAT(cases_along("cells"), ElementsAre());

  const Page page = page_of(results);
  EXPECT_THAT(page.html, AllOf(HasSubstr("<h3>By order"), Not(HasSubstr("<h3>By cells"))));
  EXPECT_THAT(chart_names(page),
              AllOf(Contains("fem-f32-by-size-cells-8-order-4-time-test-gpu-kokkos-4-7-1.svg"),
                    Contains("fem-f32-128-cells-8-by-order-time-test-gpu-kokkos-4-7-1.svg"),
                    Not(Contains(HasSubstr("--")))));
}

TEST(Params, ThePageSaysWhenItLeavesSweepsOut) {
  const Page page = page_of(results_with(two_orders, {1, 2, 3, 4, 5, 6, 7, 8, 9}));
  EXPECT_THAT(page.html, HasSubstr("The first 8 of 9 sweeps follow."));
}

TEST(Params, EveryValueIsDrawnOnTheAxis) {
  for (const Extents& values : {Extents{0, 1}, {-2, 3}, {1, 1024}}) {
    const Results results = results_with({{{"order", values[0]}}, {{"order", values[1]}}});
    const std::string svg =
        sweep_figures("order", all_rows(results), results.context, {}).at(1).svg;
    // One variant of each side has circles: for its two points, and in the legend.
    const auto arcs = all_where(split(svg, "M"), [](const std::string& path) {
      return path.find(" 0 1 1 .1 0z") != std::string::npos;
    });
    ASSERT_EQ(arcs.size(), 6U);
    EXPECT_GT(std::stod(arcs[0]), 50);
    EXPECT_GT(std::stod(arcs[1]), std::stod(arcs[0]) + 200);
    EXPECT_THAT(svg, Not(HasSubstr(".5</text>")));
  }
}

}  // namespace
}  // namespace study::test
