// Processes that use several GPUs or threads, reset their GPU, or fork.
#include "tests/support/harness.hpp"
#include "tests/support/recording.hpp"
#include "tests/support/traces.hpp"

namespace study::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::Pair;

// In each step of 1000 us, GPU 0 works for 900 and GPU 1 for 300.
Program on_two_gpus(const char* second_model) {
  Recorder recorder;
  recorder.ledger.part().gpus = {{"H100"}, {second_model}};
  for (Nanoseconds start = 1000; start <= 100'000; start += 1000) {
    for (const int device : {0, 1}) {
      recorder.gpu.remember(++recorder.calls,
                            recorder.host.submit_kernel(Recorder::at(start), "flux", device));
      recorder.gpu.add_kernel(
          {recorder.calls, 7, start * us, (start + (device == 0 ? 900 : 300)) * us, device}, "flux",
          {{1}, {256}}, [] { return 0.5; });
    }
  }
  Program program{.processes = divide_run(recorder.parts(), {}, {}).processes};
  sum_processes(program);
  return program;
}

TEST(TwoGpus, HaveASetOfFiguresEach) {
  const TraceAnalysis analysis = analysis_of({on_two_gpus("H100")});
  const Program& loop = analysis.judged.front();
  EXPECT_THAT(mapped(loop.processes, &Process::gpu_number), ElementsAre(0, 1));
  EXPECT_THAT(
      mapped(loop.processes, [](const Process& each) { return each.work.activity.kernel_us; }),
      ElementsAre(90e3, 30e3));
  EXPECT_EQ(loop.processes[1].work.kernels.at(0).launches, 100);
  EXPECT_EQ(loop.working_us(), 99.9e3);
  EXPECT_THAT(findings_in(analysis),
              Contains(testing::Field(&FindingText::evidence, HasSubstr("the slowest, GPU 0 of"))));
  EXPECT_THAT(analysis.derived.caveats, testing::IsEmpty());
}

TEST(TwoGpus, OfDifferentModelsAreADoubt) {
  EXPECT_THAT(mapped(analysis_of({on_two_gpus("T4")}).derived.caveats, &Caveat::id),
              ElementsAre(Doubt::other_gpu));
}

class Lifecycle : public TracingTest {
 protected:
  static bool has_a_gpu() { return why_no_gpu().empty(); }
};

TEST_F(Lifecycle, AForkedChildsLaunchesAreRecorded) {
  if (has_a_gpu()) GTEST_SKIP() << "CUDA does not work in a forked child";
  ASSERT_EQ(trace("-- scripted launch=a hand_over launch=b").code, 0);
  EXPECT_THAT(launches(), ElementsAre(Pair("a", 3), Pair("b", 3)));
  EXPECT_TRUE(saved().complete);
  trace("-- scripted launch=a hand_over launch=b vanish");
  EXPECT_FALSE(saved().complete);
}

TEST_F(Lifecycle, AResetOfTheGpuLosesNoLaunch) {
  if (!has_a_gpu()) GTEST_SKIP() << "needs a GPU";
  ASSERT_EQ(trace("-- lifecycle reset").code, 0);
  EXPECT_THAT(launches(), ElementsAre(Pair("after", 50), Pair("before", 100)));
}

TEST_F(Lifecycle, ATracerThatIsStartedTwiceDoesNotTakeItselfForAnother) {
  if (!has_a_gpu()) GTEST_SKIP() << "needs a GPU";
  ASSERT_EQ(trace("-- lifecycle twice").code, 0);
  EXPECT_THAT(launches(), testing::UnorderedElementsAre(Pair("after", 1), Pair("before", 1)));
}

TEST_F(Lifecycle, ASecondThreadIsCountedInFull) {
  if (!has_a_gpu()) GTEST_SKIP() << "needs a GPU";
  ASSERT_EQ(trace("-- lifecycle threads").code, 0);
  EXPECT_THAT(launches(), ElementsAre(Pair("often", 300000), Pair("seldom", 10)));
}

}  // namespace
}  // namespace study::test
