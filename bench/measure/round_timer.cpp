#include "bench/measure/round_timer.hpp"

#include <benchmark/benchmark.h>

#include <exception>
#include <utility>

#include "bench/base/error.hpp"
#include "bench/base/text.hpp"

namespace study {
namespace {

using Run = benchmark::BenchmarkReporter::Run;

// Its flags default to BENCHMARK_* variables, which must not filter, repeat, shorten or reorder our
// rounds, nor end the program. A release passes over the flags that it does not know.
void initialise_benchmark() {
  static Names words{"study",
                     "--benchmark_filter=.",
                     "--benchmark_repetitions=1",
                     "--benchmark_out=",
                     "--benchmark_enable_random_interleaving=false",
                     "--benchmark_min_warmup_time=0",
                     "--benchmark_list_tests=false",
                     "--benchmark_dry_run=false",
                     "--benchmark_report_aggregates_only=false",
                     "--benchmark_display_aggregates_only=false",
                     "--benchmark_perf_counters=",
                     "--benchmark_format=console",
                     "--benchmark_out_format=json",
                     "--benchmark_color=false",
                     "--benchmark_time_unit=us"};
  std::vector<char*> arguments;
  arguments.reserve(words.size());
  for (auto& word : words) arguments.push_back(word.data());
  auto count = static_cast<int>(arguments.size());
  benchmark::Initialize(&count, arguments.data());
}

}  // namespace

class RoundTimer::Collector : public benchmark::BenchmarkReporter {
 public:
  bool ReportContext(const Context& /*context*/) override { return true; }
  void ReportRuns(const std::vector<Run>& runs) override { on_run(runs.front()); }

  std::function<void(const Run&)> on_run;
};

RoundTimer::RoundTimer(std::uint64_t seed)
    : order_{scramble(seed)}, collector_(std::make_unique<Collector>()) {
  initialise_benchmark();
}

RoundTimer::~RoundTimer() = default;

void RoundTimer::run_round(std::vector<Trial*> trials, Phase phase,
                           const std::function<void()>& on_sample) {
  // Not std::shuffle, whose order differs between standard libraries.
  for (auto left = static_cast<Index>(trials.size()); left > 1; --left) {
    std::swap(trials[left - 1], trials[order_.below(left, draws_++)]);
  }

  // Google Benchmark catches nothing, so whatever ends the round is carried around it.
  std::exception_ptr stop;
  Trial* timed = nullptr;
  Index iterations_owed = 0;
  for (const Trial* trial : trials) iterations_owed += trial->row().iterations;
  const auto take_sample = [&](benchmark::State& state, Trial* trial) {
    iterations_owed -= state.max_iterations;
    const auto iterate = [&] {
      const NamedRange range = trial->named_range();
      trial->begin_sample();
      while (state.KeepRunning()) state.SetIterationTime(trial->time_once() / 1e6);
      if (phase == Phase::sweep) trial->time_later_launch();
    };
    timed = nullptr;
    try {
      if (!stop && trial->attempt(iterate)) timed = trial;
    } catch (...) {
      stop = std::current_exception();
    }
    if (timed == nullptr) state.SkipWithError("not timed");
  };
  collector_->on_run = [&](const Run& run) {
    if (timed == nullptr) return;
    Row& row = timed->row();
    (phase == Phase::sweep ? row.samples : row.final_samples).push_back(run.GetAdjustedRealTime());

    on_sample();
  };

  // Each round is a set of benchmarks of its own, since the library's interleaving takes no seed.
  for (Trial* trial : trials) {
    const std::string name = benchmark_name(trial->row());
    benchmark::RegisterBenchmark(
        name.c_str(), take_sample,
        trial)  // NOLINT(readability-redundant-string-cstr): 1.7 takes no string
        ->Iterations(trial->row().iterations)
        ->UseManualTime()
        ->Unit(benchmark::kMicrosecond);
  }
  if (!trials.empty()) benchmark::RunSpecifiedBenchmarks(collector_.get());
  benchmark::ClearRegisteredBenchmarks();
  if (stop) std::rethrow_exception(stop);
  // A later release may read variables that the flags above do not override.
  if (iterations_owed != 0)
    throw Error(ExitCode::failed,
                "Google Benchmark did not run the iterations that it was given; unset the "
                "BENCHMARK_* variables");
}

}  // namespace study
