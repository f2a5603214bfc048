#include "bench/results/trace/trace_file.hpp"

#include <fstream>
#include <random>

#include "bench/render/trace/trace_views.hpp"
#include "tests/support/harness.hpp"
#include "tests/support/saved_runs.hpp"
#include "tests/support/traces.hpp"

namespace study::test {
namespace {

using nlohmann::json;
using testing::HasSubstr;
using TraceFiles = InFolder;

constexpr auto least_trace = R"({"schema": 1, "kind": "trace", "complete": true, "context": {},
 "programs": [{"role": "kokkos", "exit": 0, "wall_samples_us": [],
   "kernels": [{"name": "calc_dt", "launches": 87, "total_us": 5000}],
   "findings": [{"id": "mine", "kernel": "calc_dt", "evidence": "e", "remedy": "r", "saving_us": 1000}]}]})";

TEST_F(TraceFiles, ThatWereRecordedOpenWhole) {
  auto files = trace_files_in("results");
  append(files, trace_files_in("tests/data"));
  ASSERT_GE(files.size(), 10U);
  for (const auto& path : files) {
    const json saved = json::parse(std::ifstream(path));
    const json again = json::parse(trace_text(std::get<Trace>(read_saved(path))));
    for (const char* field : {"complete", "context", "programs"}) {
      for (const json& change : json::diff(saved[field], again[field]))
        ASSERT_EQ(change["op"], "add") << path << change;
    }
  }
}

TEST_F(TraceFiles, NeedOnlyTheContractsFields) {
  write("t.json", least_trace);
  EXPECT_THAT(study("explain t.json").out,
              HasSubstr("1. mine (calc_dt): saves about 1000 us (20% of the run)"));
  EXPECT_EQ(study("report t.json").code, 0);
  EXPECT_EQ(study("compare t.json t.json --fail-above 5%").code, 0);
}

TEST_F(TraceFiles, AreNotTakenForResults) {
  write("t.json", least_trace);
  const std::string results = R"("$source/tests/data/stencil-0.1.0.json")";
  EXPECT_THAT(study("compare t.json " + results).errors, HasSubstr("t.json is a trace and"));
  EXPECT_THAT(study("--resume t.json").errors, HasSubstr("a trace, not a results file"));
  EXPECT_THAT(study("explain t.json --kernel stencil").errors,
              HasSubstr("no kernel of the trace matches"));
  EXPECT_THAT(study("explain t.json --save-pairs p.toml").errors,
              HasSubstr("needs a trace of two versions"));
  EXPECT_EQ(read("t.json"), least_trace);
  ASSERT_EQ(study("report t.json " + results).code, 0);
  EXPECT_THAT(read("report.html"), testing::AllOf(HasSubstr("calc_dt"), HasSubstr("stencil")));
}

TEST_F(TraceFiles, WithAnyValueChangedAreShownOrRefusedByName) {
  const json good = json::parse(std::ifstream(STUDY_SOURCE "/tests/data/traces/heat-both.json"));
  const json flat = good.at("programs").flatten();
  const std::vector<json> values{
      nullptr, 0, -1, 1, 1e300, 2147483647, "", "x", true, json::array(), json::object()};
  std::mt19937 random(13);
  int refused = 0;
  for (int trial = 0; trial < 400; ++trial) {
    json changed = good;
    const std::string place =
        std::next(flat.begin(), static_cast<long>(random() % flat.size())).key();
    changed["programs"][json::json_pointer(place)] = values[random() % values.size()];
    try {
      const TraceAnalysis analysis =
          analyse({"t.json", std::get<Trace>(parse_saved(changed.dump()))});
      const std::string text = as_plain_text(trace_document(analysis, Detail::summary)) +
                               as_plain_text(trace_details(analysis));
      EXPECT_THAT(text, testing::Not(testing::ContainsRegex("\\b(nan|inf)\\b"))) << place;
    } catch (const BadInput& error) {
      ++refused;
      EXPECT_THAT(error.what(), testing::AnyOf(HasSubstr("programs"), HasSubstr("grid or block")))
          << place;
    }
  }
  EXPECT_GT(refused, 100);
}

}  // namespace
}  // namespace study::test
