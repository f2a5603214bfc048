// No gate passes a broken run. Each test edits a copy of a real one.
#include "bench/analysis/gates/gate.hpp"

#include <random>

#include "bench/base/text.hpp"
#include "bench/render/render.hpp"
#include "bench/results/results_file.hpp"
#include "bench/results/suite/rates.hpp"
#include "tests/support/gates.hpp"
#include "tests/support/shell.hpp"
#include "tests/support/synthetic.hpp"

namespace study::test {
namespace {

using testing::EndsWith;
using testing::FieldsAre;
using testing::HasSubstr;

const Results& suite() {
  static const Results whole = read_results(STUDY_SOURCE "/tests/data/suite-schema-1.json");
  return whole;
}

// The workloads that pass --max-overhead 5% on it.
Results steady_suite() {
  Results results = suite();
  std::erase_if(results.rows,
                [](const Row& row) { return row.of.kernel == "cg" || row.of.kernel == "launch"; });
  return results;
}

Row& winner(Results& results, Impl impl, const std::string& kernel = "stencil") {
  return *std::ranges::find_if(results.rows, [&](const Row& row) {
    return row.impl == impl && row.of.kernel == kernel && !row.final_samples.empty();
  });
}

void lose(Row& row, Status status) {
  row.status = status;
  row.reason = "lost";
  row.samples = row.final_samples = {};
}

Gate slowdown(const Results& before, const Results& after, const Waivers& waived = {}) {
  return slowdown_gate(compare_runs(before, after), 5, waived);
}

// Both gates fail for this doubt, and pass once all of these are waived.
void expect_in_doubt(const Results& broken, const Waivers& doubts, const std::string& cause) {
  const auto names_it = decides(
      false,
      testing::AllOf(HasSubstr("doubt for '" + name_of(doubts.front()) + "'"), HasSubstr(cause)));
  EXPECT_THAT(slowdown(suite(), broken), names_it);
  EXPECT_THAT(overhead_gate({&broken}, 5), names_it);
  EXPECT_THAT(slowdown(suite(), broken, doubts), decides(true, HasSubstr("waives")));
  EXPECT_THAT(overhead_gate({&broken}, 5, doubts), decides(true, HasSubstr("waives")));
}

TEST(Gate, PassesASoundRunAndCountsWhatItJudged) {
  const Results steady = steady_suite();
  EXPECT_THAT(overhead_gate({&steady}, 5),
              decides(true, "--max-overhead 5% holds: judged 17 of 17 cases"));
  EXPECT_TRUE(slowdown(suite(), suite()).passed);
}

TEST(Gate, DoubtsLostKokkosRowsARenamedVariantAndAnotherGpu) {
  Results without_kokkos = suite();
  std::erase_if(without_kokkos.rows, [](const Row& row) {
    return row.of.kernel == "stencil" && row.impl == Impl::kokkos;
  });
  Results renamed = suite();
  for (Row& row : renamed.rows)
    row.variant += row.of.kernel == "dot" && row.variant == "range" ? "-2" : "";
  Results elsewhere = suite();
  elsewhere.context.device.name = "a faster GPU";
  for (const auto& [run, doubt] : {std::pair{&without_kokkos, Doubt::missing_rows},
                                   {&renamed, Doubt::missing_rows},
                                   {&elsewhere, Doubt::other_gpu}}) {
    EXPECT_THAT(slowdown(suite(), *run),
                decides(false, HasSubstr("in doubt for '" + name_of(doubt))));
    EXPECT_TRUE(slowdown(suite(), *run, {doubt}).passed);
  }
}

TEST(Gate, PassesACompleteRunOfASmallerPlan) {
  Results one_kernel = suite();
  std::erase_if(one_kernel.rows, [](const Row& row) {
    return row.of.kernel != "stencil" || row.impl == Impl::vendor;
  });
  const auto all = suite().rows.size();
  EXPECT_THAT(
      slowdown(suite(), one_kernel),
      decides(true, fmt::format("--fail-above 5% holds: judged 30 of {} rows, and {} went unjudged",
                                all, all - 30)));
}

TEST(Gate, DoubtsAnIncompleteRun) {
  Results results = steady_suite();
  results.complete = false;
  expect_in_doubt(results, {Doubt::incomplete}, "ended early");
}

TEST(Gate, DoubtsOneShardOfSeveral) {
  Results results = steady_suite();
  results.context.shard = {0, 2};
  expect_in_doubt(results, {Doubt::shard}, "1 of the run's 2 shards");
  Results other = results;
  other.context.shard.index = 1;
  EXPECT_TRUE(overhead_gate({&results, &other}, 5).passed);
  results.context.shard.replicated = true;
  EXPECT_TRUE(overhead_gate({&results}, 5).passed);
}

TEST(Gate, DoubtsSkippedRows) {
  Results results = steady_suite();
  for (Row& row : results.rows) {
    if (row.impl == Impl::kokkos && row.of.kernel != "stencil") lose(row, Status::skipped);
  }
  expect_in_doubt(results, {Doubt::skipped}, "(lost)");
  EXPECT_THAT(overhead_gate({&results}, 5).message,
              EndsWith("fails: judged 1 of 17 cases, and 16 went unjudged"));
}

TEST(Gate, DoubtsAFailedRowThatTheOldFileLacks) {
  Results results = steady_suite();
  Row added = winner(results, Impl::kokkos);
  added.variant = "brand-new";
  added.twin = "";
  lose(added, Status::failed);
  results.rows.push_back(added);
  expect_in_doubt(results, {Doubt::failed}, "brand-new");
}

TEST(Gate, DoesNotPassWhatItCannotTell) {
  Results results = steady_suite();
  Row& row = winner(results, Impl::kokkos);
  const double usual = median_us(row);
  row.samples = {1.5 * usual, 2.7 * usual};
  row.final_samples = {0.9 * usual, 1.1 * usual};
  expect_in_doubt(results, {Doubt::inconclusive}, "stencil");
  EXPECT_THAT(slowdown(suite(), results).message, HasSubstr("2.10x slower"));
  row.samples = {0.7 * usual, 0.8 * usual, usual, usual, 1.2 * usual, 1.3 * usual};
  expect_in_doubt(results, {Doubt::inconclusive}, "stencil");
  row.samples = row.final_samples = {usual};
  expect_in_doubt(results, {Doubt::inconclusive}, "needs 2 rounds");
}

TEST(Gate, DoubtsAnUnsteadyGpuAndEveryCaveat) {
  Results results = steady_suite();
  results.context.ceilings_gbps[2] /= 3;
  expect_in_doubt(results, {Doubt::unsteady_gpu}, "ceilings range");
  results = steady_suite();
  results.context.kokkos_options = Names{"Kokkos_ENABLE_DEBUG"};
  expect_in_doubt(results, {Doubt::checked_build}, "Kokkos_ENABLE_DEBUG");
  results = steady_suite();
  scale(winner(results, Impl::vendor, "matmul"), 0.8);
  expect_in_doubt(results, {Doubt::weak_baseline}, "matmul");
}

TEST(Gate, DoubtsAVerdictWhoseBestNativeFailed) {
  Results results = steady_suite();
  for (Row& row : results.rows) {
    if (row.of.kernel != "stencil" || row.impl != Impl::native) continue;
    if (row.variant == "tuned") lose(row, Status::failed);
    if (row.as_written) row.final_samples = row.samples;
  }
  expect_in_doubt(results, {Doubt::failed, Doubt::missing_twin, Doubt::weak_baseline},
                  "native tuned");
}

TEST(Gate, ExcusesALossOnlyByAnotherCardsLowerCeilings) {
  const auto passes = [](double slowdown_factor, double ceiling_factor, bool other_card) {
    Results results = steady_suite();
    for (Row& row : results.rows) scale(row, slowdown_factor);
    for (double& ceiling : results.context.ceilings_gbps) ceiling *= ceiling_factor;
    if (other_card) results.context.device.id = "GPU-other";
    return slowdown(suite(), results, {Doubt::weak_baseline}).passed;
  };
  EXPECT_FALSE(passes(1.13, 1.04, false));
  EXPECT_FALSE(passes(1.13, 1.04, true));
  EXPECT_FALSE(passes(1.08, 0.97, false));
  EXPECT_TRUE(passes(1.08, 0.97, true));
}

TEST(Gate, DoubtsABrokenOldRunToo) {
  Results before = steady_suite();
  lose(winner(before, Impl::kokkos), Status::failed);
  EXPECT_THAT(slowdown(before, suite()), decides(false, HasSubstr("'no-baseline'")));
  before = suite();
  before.context.tools = {"a profiler"};
  EXPECT_THAT(slowdown(before, suite()), decides(false, HasSubstr("old file: the times include")));
}

// One way in which a run loses or spoils a measurement.
void spoil(Results& results, Row& row, std::mt19937& random) {
  const auto each_series = [&](const auto& change) {
    for (Samples* samples : {&row.samples, &row.final_samples}) change(*samples);
  };
  switch (random() % 8) {
    case 0: lose(row, Status::failed); break;
    case 1: lose(row, Status::skipped); break;
    case 2:
      lose(row, Status::skipped);
      row.unfinished = true;
      results.complete = false;
      break;
    case 3: row.final_samples.clear(); break;
    case 4: results.context.shard = {0, 2}; break;
    case 5:
      each_series([rounds = 1 + random() % 11](Samples& samples) {
        samples.resize(std::min(samples.size(), rounds));
      });
      break;
    default:
      // Noise in every round alike would be a slower row, which no gate could tell from one.
      each_series([&](Samples& samples) {
        for (std::size_t i = 1; i < samples.size(); i += 2)
          samples[i] *= 1 + static_cast<double>(random() % 400) / 100;
      });
  }
}

TEST(Gate, LosingOrSpoilingMeasurementsNeverMakesAFailingOnePass) {
  std::mt19937 random(11);
  // A second, sound case gives a gate something else to pass on.
  Results sound = three_ratio_results();
  for (Row row : three_ratio_results().rows) {
    row.of.kernel = "other";
    sound.rows.push_back(row);
  }
  ASSERT_TRUE(slowdown(sound, sound).passed && overhead_gate({&sound}, 5).passed);
  for (int trial = 0; trial < 1500; ++trial) {
    Results before = sound;
    Results after = sound;
    scale(winner(after, Impl::kokkos), 1.08 + static_cast<double>(random() % 200) / 100);
    // In one file: a row that neither file timed was never part of the comparison.
    Results& victim = trial % 3 == 0 ? before : after;
    for (int step = 0; step < 6; ++step) {
      const Gate slower = slowdown(before, after);
      const Gate overhead = overhead_gate({&after}, 5);
      ASSERT_FALSE(slower.passed || overhead.passed) << trial << "\n"
                                                     << slower.message << "\n"
                                                     << overhead.message;
      ASSERT_THAT(split(slower.message, "\n").back(), HasSubstr(" of 14 rows"));
      Row& row =
          random() % 2 == 0 ? victim.rows[random() % 2 == 0 ? 2 : 6] : victim.rows[random() % 14];
      spoil(victim, row, random);
    }
  }
}

using Waiving = InFolder;

TEST_F(Waiving, TakesADoubtByNameAndNeverAnExcess) {
  Results results = three_ratio_results();
  write("old.json", render_json(results));
  results.complete = false;
  write("new.json", render_json(results));
  for (const std::string command :
       {"compare old.json new.json --fail-above 5%", "explain new.json --max-overhead 5%"}) {
    EXPECT_THAT(study(command), FieldsAre(4, testing::_, HasSubstr("--waive incomplete")));
    EXPECT_EQ(study(command + " --waive shard").code, 4);
    EXPECT_THAT(study(command + " --waive shard,incomplete"),
                FieldsAre(0, testing::_, HasSubstr("holds: judged")));
    EXPECT_THAT(study(command + " --waive incomplet"),
                FieldsAre(2, "", HasSubstr("did you mean 'incomplete'")));
  }
  scale(results.rows[6], 1.5);
  write("new.json", render_json(results));
  EXPECT_EQ(
      study("compare old.json new.json --fail-above 5% --waive " + join(names_of(Doubt{}), ","))
          .code,
      4);
}

}  // namespace
}  // namespace study::test
