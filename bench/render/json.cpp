// A run as JSON: the results file with what the analysis derives, or Google Benchmark's format.
#include <benchmark/benchmark.h>

#include <sstream>

#include "bench/analysis/rules/rules.hpp"
#include "bench/analysis/suite/measured_case.hpp"
#include "bench/base/lists.hpp"
#include "bench/base/text.hpp"
#include "bench/render/finding_words.hpp"
#include "bench/render/render.hpp"
#include "bench/results/suite/writing.hpp"

namespace study {

std::string render_json(const Results& results) {
  Derived derived{[&](const Row& row) { return mapped(diagnose(row, results.context), in_words); }};
  for (const MeasuredCase& measured : measured_cases(results)) {
    append(derived.verdicts, measured.verdicts);
    append(derived.twin_verdicts, measured.twins);
    if (measured.against_vendor) derived.vendor_verdicts.push_back(*measured.against_vendor);
  }
  return results_text(results, derived);
}

std::string render_gbench(const Results& results) {
  std::ostringstream text;
  benchmark::JSONReporter reporter;
  reporter.SetOutputStream(&text);
  reporter.ReportContext(benchmark::BenchmarkReporter::Context());
  std::int64_t family = 0;
  for (const Row& row : results.rows) {
    // compare.py would not drop a failed row.
    if (!row.timed()) continue;
    std::vector<benchmark::BenchmarkReporter::Run> runs(row.samples.size());
    for (std::size_t round = 0; round < runs.size(); ++round) {
      auto& run = runs[round];
      const double seconds = row.samples[round] / 1e6;
      run.run_name.function_name = printable(benchmark_name(row));
      run.run_name.time_type = "manual_time";
      run.family_index = family;
      run.per_family_instance_index = 0;
      run.repetitions = std::ssize(runs);
      run.repetition_index = static_cast<std::int64_t>(round);
      run.iterations = row.iterations;
      run.time_unit = benchmark::kMicrosecond;
      run.real_accumulated_time = run.cpu_accumulated_time = seconds * row.iterations;
      run.counters["bytes_per_second"] = row.cost.bytes / seconds;
    }
    reporter.ReportRuns(runs);
    ++family;
  }
  reporter.Finalize();
  return text.str();
}

}  // namespace study
