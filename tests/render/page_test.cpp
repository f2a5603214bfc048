// The report: its content, and its layout in a real browser.
#include <random>

#include "bench/analysis/suite/variant_code.hpp"
#include "bench/base/text.hpp"
#include "bench/render/charts/scale.hpp"
#include "bench/render/page/page.hpp"
#include "bench/render/render.hpp"
#include "tests/support/shell.hpp"
#include "tests/support/synthetic.hpp"
#include "tests/support/traces.hpp"

namespace study::test {
namespace {

using testing::HasSubstr;
using testing::Not;

const std::string hostile =
    "=1+1;@x</title></pre><script>alert(1)</script><img src=x onerror='a'>[a](http://b)|`\033[2J "
    "../../x";

Results hostile_results() {
  Results results = three_ratio_results();
  Context& context = results.context;
  context.device.name = context.kokkos_version = context.command = context.build.commit = hostile;
  context.tools = {hostile};
  results.sources = {{hostile, Impl::kokkos, hostile, hostile}};
  for (Row& row : results.rows) {
    row.of.kernel = row.of.input = row.summary = row.policy = hostile;
    row.variant.insert(0, hostile);
    if (!row.twin.empty()) row.twin.insert(0, hostile);
    row.cost.flops = 1e9;
  }
  results.rows[0].status = Status::failed;
  results.rows[0].reason = hostile;
  return results;
}

// `cases` sizes of each of 20 workloads.
Results large_results(int cases) {
  Results results{.complete = true, .context = gpu_context()};
  for (int i = 0; i < 20 * cases; ++i) {
    for (Row row : three_ratio_results().rows) {
      row.of = {.kernel = fmt::format("kernel{}", i % 20), .size = {1 + i}};
      results.rows.push_back(row);
    }
  }
  return results;
}

TEST(Scale, TicksAreOrderedAndLieOnTheAxis) {
  std::mt19937 random(2);
  std::uniform_real_distribution exponent(-6.0, 12.0);
  for (int trial = 0; trial < 300; ++trial) {
    const double low = std::pow(10, exponent(random));
    const double high = low * (trial % 4 == 0 ? 1 : 1 + std::pow(10, exponent(random)));
    const Scale scale = scale_for(static_cast<Spacing>(trial % 3), low, high, 50, 350);
    EXPECT_TRUE(scale.place(low) >= 50 && scale.place(high) < 350);
    double last = 0;
    for (const double tick : scale.ticks(trial % 2 == 0)) {
      EXPECT_GT(scale.place(tick), std::exchange(last, scale.place(tick)) + 12);
      EXPECT_TRUE(last > 49.9 && last < 350.1);
    }
    if (scale.spacing != Spacing::log2) {
      EXPECT_GT(last, 0) << low << " " << high;
    }
  }
}

TEST(Scale, ATickShowsNoRoundingError) {
  EXPECT_EQ(tick_text(3 * 0.1), "0.3");
  EXPECT_EQ(tick_text(1.1 * 1e5), "110k");
}

TEST(Source, CountsNeitherBlanksNorCommentsNorRegistration) {
  EXPECT_EQ(code_lines("int a;\nconst Variants<P> v{\n  {1}};  // all\n}"), 2);
  EXPECT_EQ(code_lines("}\nSTUDY_KOKKOS_VARIANT(P, f,\n  .teams = true);\nint a;"), 2);
  EXPECT_EQ(code_lines("// a\n\nint a;  // b\r\n/* c\n d */\n/* e */ int f;\n  \t\n}"), 3);
}

TEST(Page, StaysSmallAndSaysWhatItLeavesOut) {
  const std::vector<ResultsFile> files{{"large.json", large_results(100)}};
  const Page page = make_page(gather(files));
  EXPECT_LT(page.html.size(), 3'000'000U);
  for (const char* words : {"in 2000 of 2000 cases", "The 6 largest of 100 cases",
                            "the 60 cases with the largest ratios", "by size"})
    EXPECT_NE(page.html.find(words), std::string::npos) << words;
}

class Report : public InFolder {
 protected:
  bool has_browser() const { return shell("command -v chromium").code == 0; }

  Finished browse(const std::string& arguments) const {
    return shell(R"(((EUID == 0)) && as_root=--no-sandbox
      chromium --headless --disable-gpu --disable-quic --no-first-run --disable-background-networking \
        --disable-component-update --disable-sync --allow-file-access-from-files $as_root \
        --user-data-dir=profile )" +
                 arguments);
  }

  void expect_sound_in_browser(int fewest_charts) const {
    if (!has_browser()) GTEST_SKIP() << "needs chromium on PATH";
    shell(R"(cp "$source/tests/programs/inspect_page.html" .)");
    const Finished run = browse(
        R"(--dump-dom "file://$PWD/inspect_page.html" | sed -n '/<pre id="out">/,/<.pre>/p')");
    EXPECT_THAT(run.out, Not(HasSubstr("FAULT")));
    for (const std::string width : {"width 1440: ", "width 360: "}) {
      ASSERT_THAT(run.out, HasSubstr(width)) << run.errors;
      EXPECT_GE(std::stoi(split(run.out, width).at(1)), fewest_charts);
    }
  }
};

TEST_F(Report, OfThePublishedRunsHasEveryPartAndASoundLayout) {
  const Finished run = study(
      R"(report "$source"/results/h*/all.json "$source"/results/h*/experiments/*.json "$source"/results/traces/*.json --svg charts)");
  ASSERT_EQ(run.code, 0) << run.errors;
  const std::string page = read("report.html");
  for (const char* part :
       {"As written", "copy ceiling", "tile y, threads", "by size", "launch shape", "fits-in-cache",
        "Kokkos::MDRangePolicy&lt;Kokkos::Rank&lt;2&gt;&gt;(space, begin, end, {256, 1})",
        "native/stencil.cu, ", "lines of code", "Roofline", "against folklore",
        "study --impl native,kokkos,vendor --kernel all"})
    EXPECT_NE(page.find(part), std::string::npos) << part;
  EXPECT_EQ(page.find(STUDY_SOURCE), std::string::npos);
  EXPECT_THAT(read("charts/ratios.svg"), testing::StartsWith("<svg xmlns="));
  expect_sound_in_browser(60);
}

TEST_F(Report, OfThePublishedRunsPrintsOnTwoPages) {
  if (!has_browser()) GTEST_SKIP() << "needs chromium on PATH";
  ASSERT_EQ(study(R"(report "$source"/results/h*/all.json "$source"/results/traces/*.json)").code,
            0);
  browse(R"(--print-to-pdf=brief.pdf "file://$PWD/report.html")");
  EXPECT_EQ(split(read("brief.pdf"), "/Type /Page\n").size() - 1, 2U);
}

TEST_F(Report, GivesTheSameBriefInEveryFormatAndNoRatioInPercent) {
  const std::string report = R"(report "$source"/results/h*/all.json --format )";
  const auto words_of = [&](const std::string& format) {
    return study(report + format +
                 R"( | sed "s/&#39;/'/g; s/&lt;/</g; s/&gt;/>/g" | tr -d '\\\\' | tr -s ' \n' ' ')")
        .out;
  };
  const Names lines = split(study(report + R"(markdown | tr -d '\\\\' | tr -s ' ')").out, "\n");
  const Names others{words_of("table"), words_of("html --out -")};
  const Names sentences = all_where(lines, [](const std::string& line) {
    return trim(line).starts_with("- ") && line.ends_with('.') && !line.starts_with("- --detail");
  });
  EXPECT_GT(sentences.size(), 20U);
  for (const std::string& other : others) {
    for (const std::string& sentence : sentences)
      EXPECT_NE(other.find(trim(sentence).substr(2)), std::string::npos) << sentence;
    for (const char* percent : {"% slower", "% faster", "within 2%"})
      EXPECT_EQ(other.find(percent), std::string::npos) << percent;
  }
  EXPECT_THAT(others[0], Not(HasSubstr("all twins")));
  EXPECT_THAT(words_of("table --detail"), HasSubstr("all twins"));
}

TEST_F(Report, GivesEveryRowWithItsRegistersOccupancyAndCounters) {
  Results results = three_ratio_results();
  results.rows[0].launched[0].occupancy = 0.75;
  results.rows[0].counters =
      Counters{.time_us = 880, .instructions = 12345678901, .l2_hit_rate = 0.5};
  results.rows[1].status = Status::skipped;
  write("a.json", render_json(results));
  const auto rows = nlohmann::json::parse(study("report a.json --format json --rows").out);
  ASSERT_EQ(rows.size(), results.rows.size());
  const auto expected = nlohmann::json::parse(R"({"file": "a.json", "variant": "textbook",
    "block": "128", "median_us": 900, "registers": 16, "occupancy": 0.75, "counted_time_us": 880,
    "instructions": 12345678901, "l2_hit_rate": 0.5, "caveats": []})");
  for (const auto& field : expected.items())
    EXPECT_EQ(rows[0].at(field.key()), field.value()) << field.key();
  EXPECT_TRUE(rows[1].at("median_us").is_null() && rows[1].at("instructions").is_null());
  const Names lines = split(trim(study("report a.json --format csv --rows").out), "\n");
  EXPECT_THAT(mapped(lines, [](auto& line) { return split(line, ",").size(); }),
              testing::AllOf(testing::SizeIs(8), testing::Each(rows[0].size())));
}

TEST_F(Report, ShowsTheSharedAlgorithmAndThePolicyThatRan) {
  ASSERT_EQ(
      study("--kernel stencil3d --size 8 --variant tuned --block 32x4 --rounds 2 --out run.json")
          .code,
      0);
  EXPECT_NE(read("run.json").find("Kokkos::LaunchBounds<512, 1>>(space, begin, end, {32, 4, 1})"),
            std::string::npos);
  ASSERT_EQ(study("report run.json").code, 0);
  EXPECT_NE(read("report.html").find("Included: common/algorithms/heat_column.hpp"),
            std::string::npos);
  EXPECT_NE(read("report.html").find("void step_column"), std::string::npos);
}

TEST_F(Report, OfThisMachinesRunHoldsItsSourceUnlessToldNotTo) {
  const std::string run = "\"$study\" --size 16..64 --rounds 2 --cache warm --out run.json";
  ASSERT_EQ(shell(run + " --no-source && \"$study\" report run.json").code, 0);
  EXPECT_EQ((read("run.json") + read("report.html")).find("struct SmoothCells"), std::string::npos);
  ASSERT_EQ(shell(run + " && \"$study\" report run.json").code, 0);
  EXPECT_NE(read("report.html").find("struct SmoothCells"), std::string::npos);
  expect_sound_in_browser(8);
}

TEST_F(Report, OfTracesWithLoopsAndRegionsHasASoundLayout) {
  ASSERT_EQ(study(R"(report "$source"/tests/data/traces/{host-work,sort,graph}.json)").code, 0);
  expect_sound_in_browser(8);
}

TEST_F(Report, OfThePublishedTracesHasTheirFindingsAndASoundLayout) {
  const Finished run = study(R"(report "$source"/results/traces/*.json)");
  ASSERT_EQ(run.code, 0) << run.errors;
  const std::string page = read("report.html");
  for (const char* part : {"narrow-reduction (calc_dt, in calc_dt_kernel())", "both versions share",
                           "start-up", "were not verified", "stand-in"})
    EXPECT_NE(page.find(part), std::string::npos) << part;
  expect_sound_in_browser(3);
}

TEST_F(Report, KeepsATracesTextAsText) {
  const Operation fence{OperationKind::fence, hostile, hostile, hostile, 99, 98, 0, 0, 0, 5e4};
  Trace trace{.complete = true, .context = {.note = hostile}};
  for (const std::string& version : {std::string(), hostile}) {
    trace.programs.push_back(program_of({gpu_kernel(hostile, 99, 1e5)}, {fence}, version));
    trace.programs.back().command = hostile;
  }
  write("a.json", trace_text(trace));
  ASSERT_EQ(study("report a.json --svg charts").code, 0);
  EXPECT_THAT(read("report.html"), HasSubstr("alert"));
  EXPECT_EQ(shell("grep -rlE '<script|<img|\033' report.html charts").out, "");
  expect_sound_in_browser(1);
}

TEST_F(Report, KeepsAFilesTextAsText) {
  write("a.json", render_json(hostile_results()));
  ASSERT_EQ(study("report a.json a.json --svg charts/here").code, 0);
  EXPECT_EQ(shell("find . -name '*.svg' | grep -v '^./charts/here/[-a-z0-9]*.svg$'").out, "");
  EXPECT_EQ(shell("grep -rlE '<script|<img|\033' report.html charts").out, "");
  EXPECT_THAT(study("report a.json --format csv --rows").out,
              testing::AllOf(HasSubstr("alert"), Not(testing::ContainsRegex("[,;\n]\"?[=@]"))));
  for (const std::string command : {"report a.json", "explain a.json", "compare a.json a.json"}) {
    // Inside a code span, Markdown takes every character as it stands.
    EXPECT_THAT(study(command + " --format markdown | sed 's/\\\\.//g; s/`[^`]*`//g'").out,
                testing::AllOf(HasSubstr("alert"), Not(testing::ContainsRegex("[][<`\033]|://"))));
    EXPECT_THAT(study(command + " --format csv").out,
                testing::AllOf(HasSubstr("alert"), Not(testing::ContainsRegex("[,;\n]\"?[=@]"))));
    const Finished table = study(command + " --format table");
    EXPECT_THAT(table.out + table.errors, Not(HasSubstr("\033")));
  }
  expect_sound_in_browser(5);
}

}  // namespace
}  // namespace study::test
