#include "tests/support/recording.hpp"
#include "tests/support/rules.hpp"

namespace study::test {
namespace {

TEST(MpiWait, SavesOnlyWhatTheSlowestRankWaits) {
  const auto findings =
      faults_among(findings_in(analysis_of({ranks_of({{6e5, 9e5}, {1e6, 5e5}})})));
  ASSERT_THAT(mapped(findings, &FindingText::id), ElementsAre("mpi-wait", "imbalance"));
  EXPECT_EQ(findings[0].saving_us, 5e5);
  EXPECT_THAT(findings[0].evidence,
              AllOf(HasSubstr("MPI_Waitall after 'pack' in the region 'halo'"), HasSubstr("rank 1"),
                    HasSubstr("'flux'")));
}

TEST(MpiWait, NeedsATwentiethOfTheLoop) {
  EXPECT_THAT(fault_ids_of(analysis_of({ranks_of({{1e6, 4e4}, {1e6, 4e4}})})), IsEmpty());
}

TEST(MpiWait, IsOnlyTheTimeInWhichTheGpuIsIdleToo) {
  Recorder recorder;
  const auto call = [&](Nanoseconds from, Nanoseconds to, std::uint32_t thread) {
    recorder.host.begin_call(Recorder::at(from, thread), OperationKind::mpi, "MPI_Test", 0);
    recorder.host.end(Recorder::at(to, thread));
  };
  const std::uint32_t first = recorder.launch("a", 10);
  for (Nanoseconds poll = 100; poll < 600; poll += 10) call(poll, poll + 9, 1);
  recorder.fence("halo", 610, 700);
  call(20, 990, 2);  // by a thread that launches nothing
  const std::uint32_t second = recorder.launch("b", 1000);
  recorder.ran(first, 10, 400);
  recorder.ran(second, 1000, 1100);
  const TracedWork work = recorder.work();
  EXPECT_EQ(work.activity.idle_us, 600);
  EXPECT_EQ(work.activity.mpi_us, 199);
}

}  // namespace
}  // namespace study::test
