// A verdict's caveats: when each applies, and that every view shows it.
#include "bench/analysis/suite/caveats.hpp"

#include <nlohmann/json.hpp>

#include "bench/analysis/suite/measured_case.hpp"
#include "bench/base/text.hpp"
#include "bench/render/render.hpp"
#include "bench/results/results_file.hpp"
#include "bench/results/suite/joining.hpp"
#include "tests/support/saved_runs.hpp"
#include "tests/support/shell.hpp"
#include "tests/support/synthetic.hpp"

namespace study::test {
namespace {

using nlohmann::json;
using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

constexpr std::size_t best_native = 2;

// The caveats of the as-written, like-for-like and best verdicts.
Names ids_by_basis(const Results& results) {
  Names ids;
  const auto cases = measured_cases(results);
  for (const Verdict& verdict : cases.front().verdicts) ids.push_back(caveat_ids(verdict.caveats));
  return ids;
}

// Best native takes 710 us.
Results with_vendor_at(double microseconds) {
  Results results = three_ratio_results();
  Row& vendor = results.rows.emplace_back(timed_row(Impl::vendor, "cublas", {}, microseconds));
  vendor.final_samples = vendor.samples;
  return results;
}

// Best native moves 1429 GB/s.
Results with_ceiling_at(double gbps) {
  Results results = three_ratio_results();
  results.context.ceilings_gbps = {gbps, gbps, gbps};
  for (Row& row : results.rows) row.should_reach_ceiling = true;
  return results;
}

Results at_clock(int mhz) {
  Results results = three_ratio_results();
  results.context.device.clock_mhz = 1980;
  for (Row& row : results.rows) row.clocks_mhz.assign(12, mhz);
  return results;
}

TEST(SlowGpu, IsOneFarBelowItsRatedClockThroughout) {
  EXPECT_THAT(ids_by_basis(at_clock(1700)), testing::Each(""));
  Results results = at_clock(1100);
  results.rows[0].throttle_reasons = {"thermal"};
  EXPECT_THAT(ids_by_basis(results), testing::Each("slow-gpu"));
  EXPECT_THAT(caveats_of(parse_results(render_json(results))),
              ElementsAre(HasSubstr("it ran at 1100 of its 1980 MHz (thermal)")));
}

TEST(SlowGpu, IsOneFarBelowItsMemorysPeak) {
  Results results = at_clock(1980);
  results.context.device.peak_gbps = 3300;
  EXPECT_THAT(ids_by_basis(results), testing::Each(""));
  results.context.device.peak_gbps = 3400;
  EXPECT_THAT(ids_by_basis(results), testing::Each("slow-gpu"));
}

TEST(UnevenClocks, MarkOnlyTheVerdictWhoseRowsRanAtThem) {
  Results results = at_clock(1980);
  results.rows[3].clocks_mhz.assign(12, 1800);
  EXPECT_THAT(ids_by_basis(results), ElementsAre("uneven-clocks", "", ""));
}

TEST(WeakBaseline, IsANativeOverATenthSlowerThanTheVendor) {
  EXPECT_THAT(ids_by_basis(with_vendor_at(650)), ElementsAre("", "", ""));
  EXPECT_THAT(ids_by_basis(with_vendor_at(640)), ElementsAre("", "", "weak-baseline"));
}

TEST(WeakBaseline, SaysWhenTheVendorUsesTensorCores) {
  const auto evidence_with = [](const std::string& kernel) {
    Results results = with_vendor_at(300);
    results.rows.back().launched.emplace_back().name = kernel;
    return measured_cases(results).front().verdicts.back().caveats.at(0).evidence;
  };
  EXPECT_THAT(evidence_with("sm90_xmma_gemm_f64f64_f64f64_f64_nn_n_warpsize2x2x1_tensor16x8x8"),
              HasSubstr("cublas (which uses tensor cores)"));
  EXPECT_THAT(evidence_with("sm80_xmma_gemm_f32f32_f32f32_f32_nn_n_warpsize2x2x1_ffma"),
              testing::Not(HasSubstr("tensor")));
}

TEST(WeakBaseline, IsANativeFarBelowACeilingThatItShouldReach) {
  EXPECT_EQ(ids_by_basis(with_ceiling_at(1670)).back(), "");
  EXPECT_EQ(ids_by_basis(with_ceiling_at(1690)).back(), "weak-baseline");
}

TEST(WeakBaseline, IsNotClaimedWhereNoKernelCouldReachTheCeiling) {
  const std::vector<void (*)(Row&)> excuses{
      [](Row& row) { row.should_reach_ceiling = false; },
      [](Row& row) { row.of.memory = Memory::pinned; },
      [](Row& row) { row.footprint_bytes *= 2; },                       // padding
      [](Row& row) { row.footprint_bytes = 4e7; },                      // in the cache
      [](Row& row) { row.of.steps = 10, row.footprint_bytes = 1e8; }};  // short launches
  for (const auto excuse : excuses) {
    Results results = with_ceiling_at(2000);
    for (Row& row : results.rows) excuse(row);
    EXPECT_EQ(ids_by_basis(results).back(), "");
  }
}

// cuBLAS is 1.12x as fast as our kernel on the tensor cores, and the caveat must say so.
TEST(WeakBaseline, IsInThePublishedH100SuitesOnlyForTheLargeF64ProductBesideTheVendor) {
  int suites = 0;
  for (const auto& path : results_files_in("results")) {
    if (path.filename() != "all.json" ||
        !path.parent_path().filename().string().starts_with("h100"))
      continue;
    ++suites;
    Results results = read_results(path);
    for (int pass = 0; pass < 2; ++pass) {
      for (const MeasuredCase& measured : measured_cases(results)) {
        const std::string name = case_text(measured.of());
        const bool is_weak = pass == 0 && name == "matmul f64 4096x4096x4096";
        EXPECT_EQ(caveat_ids(measured.caveats), is_weak ? "weak-baseline" : "")
            << path << " " << name;
      }
      std::erase_if(results.rows, [](const Row& row) { return row.impl == Impl::vendor; });
    }
  }
  EXPECT_GE(suites, 2);
}

TEST(WeakBaseline, IsFoundInAFileThatPredatesIt) {
  Results results = read_results(STUDY_SOURCE "/tests/data/stencil-0.1.0.json");
  EXPECT_EQ(ids_by_basis(results).back(), "");
  for (double& ceiling : results.context.ceilings_gbps) ceiling *= 1.3;
  EXPECT_EQ(ids_by_basis(results).back(), "weak-baseline");
}

TEST(WeakBaseline, MarksARealRunInWhichKokkosLookedFaster) {
  const Results results = read_results(STUDY_SOURCE "/tests/data/weak-matmul-0.2.0.json");
  const Verdict best = measured_cases(results).front().verdicts.back();
  EXPECT_EQ(best.outcome, Outcome::faster);
  EXPECT_THAT(best.caveats,
              ElementsAre(testing::FieldsAre(Doubt::weak_baseline, HasSubstr("1.25x"))));
  // The same two rows are matched by their launches, and the baseline is as weak there.
  const Verdict like_for_like = measured_cases(results).front().verdicts.front();
  EXPECT_EQ(like_for_like.basis, Basis::like_for_like);
  EXPECT_EQ(like_for_like.caveats, best.caveats);
}

TEST(MissingTwin, IsAWinnersTwinThatDidNotRun) {
  // Kokkos falls back on another variant, while native's tuned one still wins.
  Results results = three_ratio_results();
  results.rows[4].final_samples = results.rows[4].samples;
  results.rows[6].reason = "team size 256 is above the limit";
  for (const Status status : {Status::skipped, Status::failed}) {
    results.rows[6].status = status;
    EXPECT_THAT(ids_by_basis(results), ElementsAre("", "", "missing-twin"));
    EXPECT_THAT(measured_cases(results).front().caveats.at(0).evidence,
                AllOf(HasSubstr("native tuned 256 won"), HasSubstr("above the limit")));
  }
}

TEST(MissingTwin, MayBeTheNativeOne) {
  Results results = three_ratio_results();
  results.rows[best_native].status = Status::skipped;
  results.rows[0].final_samples = results.rows[0].samples;
  EXPECT_EQ(ids_by_basis(results).back(), "missing-twin");
}

TEST(MissingTwin, IsNotAShapeThatLostAnyway) {
  Results results = three_ratio_results();
  results.rows[4].status = Status::skipped;
  Row& other = results.rows.emplace_back(timed_row(Impl::kokkos, "tuned", {1024}, 1));
  other.twin = "tuned";
  other.status = Status::skipped;
  EXPECT_THAT(ids_by_basis(results), ElementsAre("", "", ""));
}

TEST(CheckedBuild, IsOnEveryKokkosVerdict) {
  Results results = with_vendor_at(700);
  results.context.kokkos_options = Names{"Kokkos_ENABLE_IMPL_CUDA_MALLOC_ASYNC"};
  EXPECT_THAT(ids_by_basis(results), testing::Each(IsEmpty()));
  for (const char* option :
       {"Kokkos_ENABLE_DEBUG", "Kokkos_ENABLE_DEBUG_BOUNDS_CHECK", "assertions"}) {
    results.context.kokkos_options = Names{option};
    EXPECT_THAT(ids_by_basis(results), testing::Each("checked-build"));
  }
  EXPECT_THAT(json::parse(render_json(results))["vendor_verdicts"][0]["caveats"], IsEmpty());
}

TEST(OtherArchitecture, ComesFromTheRecordedFlags) {
  const auto built_for = [](const std::string& architecture) {
    Results results = three_ratio_results();
    results.context.device.architecture = "sm_90";
    results.context.build.cuda_flags = "-O3 -DNDEBUG -arch=sm_" + architecture;
    return ids_by_basis(results).front();
  };
  for (const char* same : {"90", "90a", "90-real", "native"})
    EXPECT_EQ(built_for(same), "") << same;
  for (const char* other : {"80", "80;90"}) EXPECT_EQ(built_for(other), "other-architecture");
}

using Views = InFolder;

TEST_F(Views, AllShowAVerdictsCaveatsAndTheRunsNote) {
  Results results = with_vendor_at(568);
  results.context.note = "patched by the site";
  results.context.kokkos_options = Names{"Kokkos_ENABLE_DEBUG_BOUNDS_CHECK"};
  write("run.json", render_json(results));
  const auto in_words = AllOf(HasSubstr("WEAK BASELINE"), HasSubstr("CHECKED BUILD"),
                              HasSubstr("patched by the site"));
  const auto in_records =
      AllOf(HasSubstr("weak-baseline"), HasSubstr("checked-build"), HasSubstr("1.25x"));
  EXPECT_THAT(render(results, Format::table), in_words);
  EXPECT_THAT(render(results, Format::markdown), in_words);
  EXPECT_THAT(render(results, Format::csv), in_records);
  for (const std::string command :
       {"explain run.json", "report run.json", "compare run.json run.json"}) {
    for (const char* format : {" --format table", " --format markdown"}) {
      const Finished shown = study(command + format);
      EXPECT_THAT(shown.out + shown.errors, in_words) << command << format;
    }
    for (const char* format : {" --format csv", " --format json"})
      EXPECT_THAT(study(command + format).out, in_records) << command << format;
  }
  for (const json& best : {json::parse(read("run.json"))["verdicts"][2],
                           json::parse(study("report run.json --format json").out)[2]})
    EXPECT_EQ(best["caveats"][0],
              (json{{"id", "weak-baseline"},
                    {"evidence",
                     "the winner, native tuned 256, takes 1.25x the time of vendor cublas"}}));

  ASSERT_EQ(study("report run.json --svg charts").code, 0);
  EXPECT_THAT(read("report.html"), in_words);
  int charts = 0;
  for (const auto& chart : std::filesystem::directory_iterator(folder / "charts")) {
    ++charts;
    // Without the markup between a caption's wrapped lines.
    EXPECT_THAT(shell(fmt::format("sed -E 's/(<[^>]*>)+/ /g' 'charts/{}'",
                                  chart.path().filename().string()))
                    .out,
                in_words)
        << chart.path();
  }
  EXPECT_GE(charts, 3);
}

TEST_F(Views, CompareNamesTheKokkosOptionsThatDiffer) {
  Results results = three_ratio_results();
  write("unrecorded.json", render_json(results));
  results.context.kokkos_options = Names{"SHARED", "LEGACY"};
  write("old.json", render_json(results));
  results.context.kokkos_options = Names{"SHARED", "ASYNC"};
  write("new.json", render_json(results));
  EXPECT_THAT(study("compare old.json new.json").out,
              HasSubstr("only the old has LEGACY; only the new has ASYNC"));
  EXPECT_THAT(study("compare new.json new.json").out, Not(HasSubstr("Kokkos options")));
  EXPECT_THAT(study("compare unrecorded.json new.json").out,
              HasSubstr("the old file does not record them"));
}

TEST_F(Views, ARunStoresItsNoteAndItsKokkosOptions) {
  const std::string run = "--impl kokkos --variant mdrange --size 8,9 --rounds 2 ";
  EXPECT_THAT(study(run + "--shard 0/2 --note 'rack 1, <new> fans' --out a.json").out,
              HasSubstr("Note: rack 1, <new> fans"));
  const json context = json::parse(read("a.json"))["context"];
  EXPECT_EQ(context["note"], "rack 1, <new> fans");
  EXPECT_THAT(context["kokkos_options"].get<Names>(),
              testing::Contains(testing::StartsWith("Kokkos_ENABLE_")));
  study(run + "--shard 1/2 --note 'rack 2' --out b.json");
  ASSERT_EQ(study("merge a.json b.json --out c.json").code, 0);
  EXPECT_EQ(parse_results(read("c.json")).context.note, "rack 1, <new> fans; rack 2");
  ASSERT_EQ(study(run + "--shard 1/2 --resume --out b.json").code, 0);
  EXPECT_EQ(parse_results(read("b.json")).context.note, "rack 2");
}

}  // namespace
}  // namespace study::test
