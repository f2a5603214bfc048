#include "bench/measure/round_timer.hpp"

#include <benchmark/benchmark.h>

#include <exception>
#include <utility>

#include "bench/base/error.hpp"
#include "bench/base/lists.hpp"
#include "bench/base/text.hpp"

namespace study {
namespace {

constexpr int most_retakes = 2;  // of one sample
constexpr double least_steady_clock = 0.95;

void keep_sample(Row& row, RoundKind phase, double microseconds, const ClockReading& clock) {
  (phase == RoundKind::sweep ? row.samples : row.final_samples).push_back(microseconds);
  if (clock.mhz > 0)
    (phase == RoundKind::sweep ? row.clocks_mhz : row.final_clocks_mhz).push_back(clock.mhz);
  for (const std::string& reason : clock.throttle_reasons) add_once(row.throttle_reasons, reason);
}

// Receives each sample: the mean of its iterations' times.
struct SampleReporter : benchmark::BenchmarkReporter {
  std::function<void(double)> on_mean;

  bool ReportContext(const Context& /*context*/) override { return true; }
  void ReportRuns(const std::vector<Run>& runs) override { on_mean(runs[0].GetAdjustedRealTime()); }
};

}  // namespace

// The library's flags default to BENCHMARK_* variables, which must not filter, repeat, shorten or
// reorder our rounds, nor end the program. A release passes over the flags that it does not know.
RoundTimer::RoundTimer(std::uint64_t seed) : order_{scramble(seed)} {
  static Names words = split(
      "study --benchmark_filter=. --benchmark_repetitions=1 --benchmark_out= "
      "--benchmark_enable_random_interleaving=false --benchmark_min_warmup_time=0 "
      "--benchmark_list_tests=false --benchmark_dry_run=false --benchmark_perf_counters= "
      "--benchmark_report_aggregates_only=false --benchmark_display_aggregates_only=false "
      "--benchmark_format=console --benchmark_out_format=json --benchmark_color=false "
      "--benchmark_time_unit=us",
      " ");
  std::vector<char*> arguments(words.size());
  for (std::size_t i = 0; i < words.size(); ++i) arguments[i] = words[i].data();
  auto count = static_cast<int>(arguments.size());
  benchmark::Initialize(&count, arguments.data());
}

bool RoundTimer::is_throttled(const ClockReading& clock) {
  highest_mhz_ = std::max(highest_mhz_, clock.mhz);
  return !clock.throttle_reasons.empty() ||
         (clock.mhz > 0 && clock.mhz < least_steady_clock * highest_mhz_);
}

void RoundTimer::run_round(std::vector<Trial*> trials, RoundKind phase,
                           const std::function<void()>& on_sample) {
  // Not std::shuffle, whose order differs between standard libraries.
  for (auto left = static_cast<Index>(trials.size()); left > 1; --left)
    std::swap(trials[left - 1], trials[order_.below(left, draws_++)]);

  for (int retakes = 0; !trials.empty(); ++retakes) {
    std::vector<Trial*> again;
    take_samples(trials, phase, [&](Trial& trial, double microseconds, const ClockReading& clock) {
      Row& row = trial.row();
      if (is_throttled(clock) && !always_throttled_.contains(&trial)) {
        if (retakes < most_retakes) {
          ++row.retaken;
          row.later_samples.resize(std::min(row.later_samples.size(), row.samples.size()));
          return again.push_back(&trial);
        }
        // The kernel itself may draw the power that slows the GPU, so trying on would gain nothing.
        always_throttled_.insert(&trial);
      }
      keep_sample(row, phase, microseconds, clock);
      on_sample();
    });
    trials = again;
  }
}

void RoundTimer::take_samples(const std::vector<Trial*>& trials, RoundKind phase,
                              const OnMean& on_mean) {
  // An exception must not pass through Google Benchmark, so it is kept and thrown again below.
  std::exception_ptr stop;
  Trial* timed = nullptr;
  ClockReading clock;
  Index iterations_owed = 0;
  for (const Trial* trial : trials) iterations_owed += trial->row().iterations;
  const auto take_sample = [&](benchmark::State& state, Trial* trial) {
    iterations_owed -= state.max_iterations;
    const auto iterate = [&] {
      const NamedRange range = trial->named_range();
      trial->begin_sample();
      trial->device().start_clock();
      while (state.KeepRunning()) state.SetIterationTime(trial->time_once() / 1e6);
      clock = trial->device().read_clock();
      if (phase == RoundKind::sweep) trial->time_later_launch();
    };
    timed = nullptr;
    try {
      if (!stop && trial->attempt(iterate)) timed = trial;
    } catch (...) {
      stop = std::current_exception();
    }
    if (timed == nullptr) state.SkipWithError("not timed");
  };
  SampleReporter reporter;
  reporter.on_mean = [&](double microseconds) {
    if (timed != nullptr) on_mean(*timed, microseconds, clock);
  };

  // Each round is a set of benchmarks of its own, since the library's interleaving takes no seed.
  for (Trial* trial : trials) {
    // NOLINTNEXTLINE(readability-redundant-string-cstr): release 1.7 takes no std::string
    benchmark::RegisterBenchmark(benchmark_name(trial->row()).c_str(), take_sample, trial)
        ->Iterations(trial->row().iterations)
        ->UseManualTime()
        ->Unit(benchmark::kMicrosecond);
  }
  benchmark::RunSpecifiedBenchmarks(&reporter);
  benchmark::ClearRegisteredBenchmarks();
  if (stop) std::rethrow_exception(stop);
  // A later release may read variables that the flags above do not override.
  if (iterations_owed != 0)
    throw Error(ExitCode::failed,
                "Google Benchmark did not run the iterations that it was given; unset the "
                "BENCHMARK_* variables");
}

}  // namespace study
