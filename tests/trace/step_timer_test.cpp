#include "bench/trace/collector/step_timer.hpp"

#include <gmock/gmock.h>

namespace study::test {
namespace {

TEST(StepTimer, ReportsAStepsTimeAtEachMarkAndEndsAtTheLast) {
  Nanoseconds now = 1;
  std::vector<double> reported;
  Nanoseconds ended_at = 0;
  StepTimer timer({"app", 0, {{"a", 2}, {"a", 4, 2}, {"a", 6, 4}}, true},
                  {[&] { return now; }, [&](double step_us) { reported.push_back(step_us); },
                   [&] { ended_at = now; }});
  for (const Nanoseconds step_us : {900, 10, 10, 30, 30, 900}) {
    for (const char* marker : {"a", "b"}) {
      timer.at_launch(marker, false, [] {});
      timer.at_launch(marker, true, [] {});
    }
    now += 1000 * step_us;
  }
  EXPECT_THAT(reported, testing::ElementsAre(10, 20));
  EXPECT_EQ(ended_at, 980'001U);
}

}  // namespace
}  // namespace study::test
