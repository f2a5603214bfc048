// The cause that explain and compare name, where exactly one was planted.
#include "bench/analysis/causes/causes.hpp"

#include <nlohmann/json.hpp>

#include "bench/analysis/causes/kernel_causes.hpp"
#include "bench/base/lists.hpp"
#include "bench/render/render.hpp"
#include "bench/results/results_file.hpp"
#include "tests/support/harness.hpp"
#include "tests/support/shell.hpp"
#include "tests/support/synthetic.hpp"

namespace study::test {
namespace {

using nlohmann::json;
using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using CausesByFault = std::map<std::string, std::string>;

const CausesByFault planted_causes{{"nothing", ""},
                                   {"instructions", "more instructions"},
                                   {"traffic", "more traffic"},
                                   {"warps", "fewer resident warps"},
                                   {"blocks", "too few blocks"},
                                   {"launches", "more launches"},
                                   {"host", "time on the host"}};

Results planted_run() { return read_results(STUDY_SOURCE "/tests/data/planted-h100.json"); }

CausesByFault causes_named(const Results& results) {
  CausesByFault causes;
  for (const json& record : json::parse(render_explanations(results, Format::json))) {
    if (record["step"] == "abstraction")
      causes[record["input"]] = record["cause"].is_null() ? "" : record["cause"];
  }
  return causes;
}

Row& row_of(Results& results, const std::string& fault, Impl impl) {
  return *std::ranges::find_if(
      results.rows, [&](const Row& row) { return row.of.input == fault && row.impl == impl; });
}

TEST(TimeOnTheHost, IsNotInferredFromAKernelThatRanALittleFasterWhenTraced) {
  Results results = planted_run();
  Row& slow = row_of(results, "host", Impl::kokkos);
  Row& fast = row_of(results, "host", Impl::native);
  const auto causes_with = [&](double traced_us) {
    for (const auto& [row, sample_us, kernel_us] :
         {std::tuple{&slow, 310.0, traced_us}, {&fast, 290.0, 290.0}}) {
      row->samples.assign(12, sample_us);
      row->launched.resize(1);
      row->launched[0].count = 1;
      row->launched[0].time_us = kernel_us;
      row->transfers = 0;
      row->transfer_us = 0;
      row->counters.reset();
    }
    return causes_text(causes_between(slow, fast, results.context), "it");
  };
  EXPECT_EQ(causes_with(295), "");
  EXPECT_THAT(causes_with(280), testing::HasSubstr("time on the host"));
}

TEST(PlantedCause, IsNamedInARecordedRun) {
  EXPECT_EQ(causes_named(planted_run()), planted_causes);
}

TEST(PlantedCause, IsTheOnlyOneNamedWhicheverRowComesFirst) {
  Results results = planted_run();
  for (const auto& [fault, cause] : planted_causes) {
    if (cause.empty()) continue;
    const Row& slow = row_of(results, fault, Impl::kokkos);
    const Row& fast = row_of(results, fault, Impl::native);
    for (const Causes& found : {causes_between(slow, fast, results.context),
                                causes_between(fast, slow, results.context)}) {
      EXPECT_THAT(mapped(found, [](const FoundCause& each) { return name_of(each.cause); }),
                  ElementsAre(cause));
    }
  }
}

TEST(PlantedCause, ThatOnlyCountersShowIsUnexplainedWithoutThem) {
  Results results = planted_run();
  for (Row& row : results.rows) row.counters.reset();
  CausesByFault expected = planted_causes;
  expected["instructions"] = expected["traffic"] = expected["warps"] = "unexplained";
  EXPECT_EQ(causes_named(results), expected);
}

TEST(PlantedCause, IsNotNamedForAGapThatItIsTooSmallFor) {
  Results results = planted_run();
  for (const char* fault : {"instructions", "traffic", "warps", "blocks"}) {
    Row& slow = row_of(results, fault, Impl::kokkos);
    scale(slow, 10);
    for (KernelLaunch& launch : slow.launched) launch.time_us *= 10;
    EXPECT_EQ(causes_named(results).at(fault), "unexplained") << fault;
  }
}

using PlantedOnTheGpu = InFolder;

TEST_F(PlantedOnTheGpu, EachCauseIsMeasuredAndNamed) {
  SKIP_WITHOUT_GPU();
  const Finished run = shell(R"("$planted" --counters --out run.json)");
  ASSERT_EQ(run.code, 0) << run.errors;
  if (run.errors.find("ncu on PATH") != std::string::npos ||
      run.errors.find("may not read") != std::string::npos)
    GTEST_SKIP() << run.errors;
  CausesByFault found = causes_named(read_results(folder / "run.json"));
  // With nothing planted, what is left is the policy's own cost, which differs between GPUs.
  found["nothing"] = "";
  EXPECT_EQ(found, planted_causes);
}

TEST(Cause, IsALowerClockBeforeAnythingElse) {
  Row slow = timed_row(Impl::kokkos, "range", {}, 1300);
  Row fast = timed_row(Impl::native, "textbook", {256}, 1000);
  slow.clocks_mhz.assign(12, 1500);
  fast.clocks_mhz.assign(12, 1980);
  EXPECT_THAT(causes_between(slow, fast, gpu_context()),
              ElementsAre(testing::FieldsAre(Cause::clock, "1500 MHz against 1980")));
  slow.clocks_mhz.assign(12, 1900);
  EXPECT_THAT(causes_between(slow, fast, gpu_context()), IsEmpty());
}

TEST(Cause, IsTooFewBlocksOnlyIfTheFasterRowHasMore) {
  Row slow = timed_row(Impl::kokkos, "graph", {}, 1300);
  Row fast = timed_row(Impl::native, "graph", {256}, 1000);
  slow.launched = {{.grid = {1}, .block = {1, 128}, .occupancy = 1}};
  fast.launched = {{.grid = {1}, .block = {256}, .occupancy = 1}};
  EXPECT_THAT(causes_between(slow, fast, gpu_context()), IsEmpty());
  fast.launched[0].grid = {100};
  EXPECT_THAT(causes_between(slow, fast, gpu_context()),
              ElementsAre(testing::Field(&FoundCause::cause, Cause::few_blocks)));
}

TEST(Cause, IsFewerLoadsAtOnceOnlyWhereTheSameThreadsMakeTheSameLoads) {
  Row fast = timed_row(Impl::native, "textbook", {256}, 1000);
  Counters& counted = fast.counters.emplace();
  counted.time_us = 1000;
  counted.instructions = counted.loads = counted.dram_bytes = counted.l2_bytes = 1e9;
  counted.achieved_occupancy = counted.multiprocessors_active = 1;
  counted.waiting_for_memory = 0.95;
  const auto causes_with = [&](const auto& edit) {
    Row slow = timed_row(Impl::kokkos, "team", {256}, 1080);
    slow.twin = "textbook";
    Counters& counters = slow.counters.emplace(counted);
    counters.time_us = 1080;
    edit(slow, counters);
    return causes_between(slow, fast, gpu_context());
  };
  EXPECT_THAT(causes_with([](Row&, Counters&) {}),
              ElementsAre(testing::FieldsAre(Cause::bytes_in_flight, HasSubstr("against 950 us"))));
  EXPECT_THAT(causes_with([](Row& row, Counters&) { row.twin = ""; }), IsEmpty());
  EXPECT_THAT(causes_with([](Row& row, Counters&) { row.launched[0].grid = {999}; }), IsEmpty());
  EXPECT_THAT(causes_with([](Row&, Counters& of) { of.l2_bytes *= 1.04; }), IsEmpty());
  EXPECT_THAT(causes_with([](Row&, Counters& of) { of.waiting_for_memory = 0.88; }), IsEmpty());
  EXPECT_THAT(causes_with([](Row&, Counters& of) { of.multiprocessors_active = 0.95; }), IsEmpty());

  fast.impl = Impl::control;
  fast.variant = "team";
  fast.launched[0].block = {1, 256};
  EXPECT_THAT(causes_with([](Row& row, Counters&) {
                row.launched[0].block = {1, 256};
              }),
              testing::SizeIs(1));
}

TEST(Cause, IsNamedForAnyTwoKernelsThatHaveCounters) {
  Kernel fast{.total_us = 1000,
              .shapes = {{{.grid = {9000}, .block = {256}}, 1000}},
              .counters = Counters{.time_us = 1000, .dram_bytes = 1e9, .dram_busy = 0.9}};
  Kernel slow = fast;
  slow.total_us = 2000;
  slow.counters = Counters{.time_us = 2000, .dram_bytes = 2e9, .dram_busy = 0.9};
  EXPECT_THAT(causes_within_kernels({slow, fast, {"GPU", 132, 2048}, facts_of("")}),
              ElementsAre(testing::Field(&FoundCause::cause, Cause::traffic)));
}

// The old run has the sound kernel in the place of the one with more instructions.
class MovedRow : public testing::Test {
 protected:
  MovedRow() {
    Row& row = row_of(before, "instructions", Impl::kokkos);
    const Case of = row.of;
    row = row_of(before, "nothing", Impl::kokkos);
    row.of = of;
    row.launched[0].registers = 7;
  }

  std::string compared() const {
    return render_comparison(compare_runs(before, after), {"old", before}, {"new", after},
                             Format::markdown);
  }

  Results before = planted_run();
  Results after = planted_run();
};

TEST_F(MovedRow, IsShownWithWhatChangedAndItsCause) {
  EXPECT_THAT(compared(), AllOf(HasSubstr("registers 7 "), HasSubstr(", instructions "),
                                HasSubstr("Cause: more instructions in the new run")));
  std::swap(before, after);
  EXPECT_THAT(compared(), HasSubstr("Cause: more instructions in the old run"));
}

TEST_F(MovedRow, HasNoCauseBetweenTwoModelsOfGpu) {
  after.context.device.name = "Other GPU";
  EXPECT_THAT(compared(), AllOf(HasSubstr("registers 7 "), testing::Not(HasSubstr("Cause:"))));
}

}  // namespace
}  // namespace study::test
