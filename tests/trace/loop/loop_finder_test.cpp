// The time loop of generated programs, from their launches alone.
#include <gmock/gmock.h>

#include <random>

#include "bench/base/lists.hpp"
#include "bench/base/text.hpp"
#include "tests/support/recording.hpp"
#include "tests/support/rules.hpp"

namespace study::test {
namespace {

// A program whose host waits for each kernel.
struct Script : Recorder {
  void run(const std::string& label, Nanoseconds time = 100, Index times = 1) {
    for (Index i = 0; i < times; ++i) {
      ran(launch(label, now), now + 2, now + 2 + time);
      now += 2 + time;
    }
  }
  void open(const std::string& name) { regions.open(at(now), name); }
  void close() { regions.close(at(now)); }
  Loop loop(const LoopChoice& choice = {}) { return process(choice).loop.value_or(Loop{}); }

  Nanoseconds now = 1;
};

TEST(ALoopOnTheHost, OfAProgramThatHasUsedItsGpuIsIdleTimeAndGetsNoAllClear) {
  Script script;
  script.run("fill");
  for (int step = 0; step < 50; ++step) {
    script.host.begin_kernel(Script::at(script.now), "update", Pattern::parallel_for, false);
    script.host.end(Script::at(script.now += 1000));
  }
  Program program = program_of({});
  const Gpu gpu = program.processes.at(0).gpu;
  program.processes = {script.process()};
  program.processes[0].gpu = gpu;
  sum_processes(program);
  const TraceAnalysis analysis = analysis_of({program});
  EXPECT_EQ(analysis.judged.at(0).work.activity.kernel_us, 0);
  EXPECT_EQ(analysis.judged.at(0).working_us(), 50'000);
  EXPECT_THAT(findings_in(analysis).at(0).evidence, testing::HasSubstr("run on the host"));
}

TEST(AShortLoop, IsFoundThoughItsFirstLaunchDwarfsIt) {
  Script script;
  script.run("update", 1'000'000);
  script.run("update", 10, 20);
  EXPECT_EQ(script.loop().steps, 20);
}

struct Traits {
  Index steps;
  Index kernels;       // in every step
  Index output_every;  // or 0
  Index output_at;
  Index set_up_rounds;
  bool has_solver;
  bool has_slow_first_step;
  bool has_numbered_regions;
  bool uses_a_kernel_in_the_set_up;
  bool has_an_ending;
};

Traits traits_of(std::mt19937& random) {
  const auto pick = [&](Index least, Index most) {
    return std::uniform_int_distribution(least, most)(random);
  };
  const Index every = pick(0, 1) * pick(5, 12);
  return {
      pick(40, 120),   pick(2, 6),      every,           pick(0, 4),      pick(0, 1) * pick(3, 60),
      pick(0, 1) == 1, pick(0, 1) == 1, pick(0, 1) == 1, pick(0, 1) == 1, pick(0, 1) == 1};
}

void write_step(Script& script, const Traits& traits, Index step, std::mt19937& random) {
  if (traits.has_numbered_regions) script.open(fmt::format("step {}", step));
  for (Index k = 0; k < traits.kernels; ++k) {
    script.run(std::string(1, static_cast<char>('a' + k)), 50 + 30 * k);
    if (k == 0 && step == 0 && traits.has_slow_first_step) script.now += 500'000;
    for (Index i = k == 0 && traits.has_solver ? 3 + random() % 20 : 0; i > 0; --i) {
      script.run("apply", 200);
      script.run("dot", 20);
    }
  }
  if (traits.output_every > 0 && step % traits.output_every == traits.output_at)
    script.run("output", 150);
  if (traits.has_numbered_regions) script.close();
}

// Returns the time of the steps that count.
Nanoseconds write_program(Script& script, const Traits& traits, std::mt19937& random) {
  script.run("initialise", 5000);
  for (Index round = 0; round < traits.set_up_rounds; ++round) {
    script.run("load", 300);
    script.now += 20'000;
  }
  if (traits.uses_a_kernel_in_the_set_up) script.run("b", 80);
  script.now += 1'000'000;
  Nanoseconds start = script.now;
  for (Index step = 0; step < traits.steps; ++step) {
    if (step == 1 && traits.has_slow_first_step) start = script.now;
    write_step(script, traits, step, random);
  }
  const Nanoseconds loop_time = script.now - start;
  if (traits.has_an_ending) {
    script.now += 700'000;
    script.run("b", 80);
    script.run("pack", 100, 6);
  }
  return loop_time;
}

TEST(TimeLoop, HasTheStepsAndTheTimeOfAnyGeneratedProgram) {
  for (unsigned seed = 0; seed < 150; ++seed) {
    std::mt19937 random(seed);
    const Traits traits = traits_of(random);
    Script script;
    const auto loop_us = static_cast<double>(write_program(script, traits, random));
    const Process process = script.process();
    const Loop loop = process.loop.value_or(Loop{});
    EXPECT_EQ(loop.steps, traits.steps - (traits.has_slow_first_step ? 1 : 0))
        << "seed " << seed << ", " << loop.kernel;
    EXPECT_NEAR(loop.total_us, loop_us, 0.01 * loop_us) << "seed " << seed;

    double in_phases_us = 0;
    for (const Phase& phase : process.phases) in_phases_us += phase.work.activity.working_us();
    EXPECT_NEAR(in_phases_us, process.work.activity.working_us(), 1e-3) << "seed " << seed;
  }
}

TEST(TimeLoop, IsNotTheRebuildThatBreaksIntoItsStepsAtUnevenTimes) {
  std::mt19937 random(1);
  Script script;
  script.run("neighbours", 3000);
  script.run("force", 200);
  for (int step = 0, next = 9; step < 200; ++step) {
    script.run("drift", 20);
    if (step == next) {
      script.run("neighbours", 3000);
      next += 6 + static_cast<int>(random() % 8);
    }
    script.run("force", 200);
    script.run("kick", 20);
  }
  EXPECT_THAT(script.loop(), testing::AllOf(testing::Field(&Loop::steps, 200),
                                            testing::Field(&Loop::kernel, "drift")));
}

TEST(TimeLoop, CountsAStepOnceForAllItsStages) {
  Script script;
  for (int step = 0; step < 50; ++step) {
    script.run("time step", 10);
    for (int stage = 0; stage < 3; ++stage) {
      script.run("flux", 300);
      script.run(step % 2 == 0 ? "sweep x" : "sweep y", 40);
      script.run("update", 100);
    }
  }
  EXPECT_EQ(script.loop().steps, 50);
}

TEST(TimeLoop, FollowsASetUpLoopOfTenTimesItsWork) {
  Script script;
  script.run("relax", 1000, 400);
  script.run("step", 1000, 40);
  const Loop loop = script.loop();
  EXPECT_EQ(loop.kernel, "step");
  EXPECT_THAT(loop.others, testing::ElementsAre(
                               testing::FieldsAre("relax", 400, testing::_, PhaseKind::set_up)));
}

TEST(TimeLoop, IsThatOfTheRegionThatWasChosen) {
  Script script;
  script.open("setup");
  script.run("load", 100, 7);
  script.close();
  for (int step = 0; step < 12; ++step) {
    script.open("step");
    script.run("smooth", 100, 10);
    script.run("restrict", 10);
    script.close();
  }
  EXPECT_EQ(script.loop().steps, 12);
  EXPECT_THAT(script.loop({"setup"}),
              testing::AllOf(testing::Field(&Loop::steps, 7),
                             testing::Field(&Loop::found_by, FoundBy::region)));
  EXPECT_EQ(script.loop({"step"}).steps, 12);
}

TEST(TimeLoop, IsMissingWhereNothingRecursAndThenTheKernelsAreJudged) {
  Script script;
  script.now = 5000;
  for (const char* label : {"a", "b", "a", "c"}) script.run(label, 98);
  const Process process = script.process();
  EXPECT_FALSE(process.loop);
  EXPECT_THAT(mapped(process.phases, &Phase::total_us), testing::ElementsAre(5002, 398, 0));
}

TEST(TimeLoop, HasTheMedianStepOfALongRunInBoundedMemory) {
  Script script;
  for (int step = 1; step <= 20'000; ++step) {
    script.run("a", 98);
    if (step % 8 == 0) script.now += 900;
  }
  const Course course = script.parts()[0].course;
  EXPECT_LT(course.stretches.size(), 100U);
  EXPECT_LE(course.series[0].sampled.size(), LaunchSeries::most_sampled);
  EXPECT_EQ(script.loop().step_us, 100);
}

TEST(TimeLoop, OfARunThatWasCutShortSaysWhereToEndTheNext) {
  std::mt19937 random(2);
  Script script;
  script.run("b");
  for (Index step = 0; step < 6; ++step)
    write_step(script, {6, 3, 0, 0, 0, true, false, false, false, false}, step, random);
  script.run("a");
  script.run("apply");
  const DividedRun run = divide_run(script.parts(true), {.steps = 100}, {});
  EXPECT_EQ(run.processes.at(0).loop.value_or(Loop{}).kernel, "a");
  EXPECT_TRUE(run.marks.at(0).ends_at_last);
  EXPECT_EQ(run.marks.at(0).marks.back().steps, 99);
}

}  // namespace
}  // namespace study::test
