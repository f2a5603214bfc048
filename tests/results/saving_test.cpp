// What keeps a run of many rows from spending its time on saving them.
#include <random>

#include "bench/base/text.hpp"
#include "bench/cli/files/run_files.hpp"
#include "bench/render/render.hpp"
#include "bench/results/results_file.hpp"
#include "bench/results/suite/messages.hpp"
#include "tests/support/saved_runs.hpp"
#include "tests/support/shell.hpp"
#include "tests/support/synthetic.hpp"

namespace study::test {
namespace {

using namespace std::chrono_literals;

// On a made-up clock, for a plan of one row a case.
int saves_of(int rows, std::chrono::microseconds a_case, std::chrono::microseconds a_save) {
  SaveBudget budget;
  SaveBudget::Time now{};
  int saves = 0;
  for (int finished = 0; finished <= rows; ++finished, now += a_case) {
    if (!budget.is_due(now)) continue;
    budget.record(rows, now, now + a_save);
    now += a_save;
    ++saves;
  }
  return saves;
}

TEST(SaveBudget, ASmallPlanIsSavedAfterEveryCaseHoweverSlowTheDisk) {
  EXPECT_EQ(saves_of(30, 1us, 1s), 31);
}

TEST(SaveBudget, SoIsALargePlanOfLongCases) { EXPECT_EQ(saves_of(10'000, 20s, 100ms), 10'001); }

TEST(SaveBudget, QuickCasesAreSavedLessOftenTheLongerASaveTakes) {
  EXPECT_EQ(saves_of(10'000, 1ms, 10ms), 6);
  EXPECT_EQ(saves_of(10'000, 1ms, 50ms), 2);
}

TEST(Messages, CarryEveryPublishedRunWhole) {
  for (const auto& path : results_files_in("results")) {
    const Results sent = read_results(path);
    Results received;
    take_message(received, message_of_all(sent));
    received.complete = sent.complete;
    EXPECT_TRUE(render_json(received) == render_json(sent)) << path;
  }
}

TEST(Messages, CarryAnyBytesToTheRowsThatTheyName) {
  std::mt19937 random(3);
  Results sent = three_ratio_results();
  Results received = sent;
  for (int trial = 0; trial < 200; ++trial) {
    const std::size_t first = random() % sent.rows.size();
    const std::size_t end = first + random() % (sent.rows.size() - first + 1);
    for (std::size_t i = first; i < end; ++i) {
      sent.rows[i].reason.resize(random() % 20);
      for (char& byte : sent.rows[i].reason) byte = static_cast<char>(random() % 5 - 1);
      sent.rows[i].of.params = {{sent.rows[i].reason, trial}, {"order", 3}};
      sent.rows[i].samples.assign(random() % 4, 1 + static_cast<double>(random()) / 7);
    }
    const std::string message = message_of_rows(sent, first, end);
    take_message(received, message);
    for (std::size_t i = 0; i < sent.rows.size(); ++i) {
      ASSERT_EQ(received.rows[i].reason, sent.rows[i].reason);
      ASSERT_EQ(received.rows[i].of.params, sent.rows[i].of.params);
      ASSERT_EQ(received.rows[i].samples, sent.rows[i].samples);
    }
  }
  EXPECT_THROW(take_message(received, message_of_rows(sent, 0, 1).substr(0, 90)),
               std::runtime_error);
}

using ManyCases = InFolder;

TEST_F(ManyCases, AllReachTheFileThoughOneCrashesAmongThem) {
  const Finished run = shell(
      "\"$faulty\" --kernel fragile --impl kokkos --size $(seq -s, 14 300),13,$(seq -s, 301 500) "
      "--verify-only --out run.json");
  EXPECT_EQ(run.code, 1);
  const Results results = parse_results(read("run.json"));
  EXPECT_TRUE(results.complete);
  ASSERT_EQ(results.rows.size(), 488U);
  for (const Row& row : results.rows)
    EXPECT_EQ(row.status, row.of.size[0] == 13 ? Status::failed : Status::ok) << row.of.size[0];
}

}  // namespace
}  // namespace study::test
