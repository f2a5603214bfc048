#include "bench/base/lists.hpp"
#include "bench/cli/commands/commands.hpp"
#include "bench/cli/commands/gates.hpp"
#include "bench/render/render.hpp"
#include "bench/render/trace/trace_views.hpp"

namespace study {
namespace {

ExitCode show_and_judge(const CompareCommand& command, const auto& comparison,
                        const std::string& text, const auto& newest) {
  warn_unless_shown(comparison.warnings, command.format);
  print(text);
  const Gates& gates = command.gates;
  const ExitCode slowdown =
      gates.fail_above_percent
          ? announce(slowdown_gate(comparison, *gates.fail_above_percent, gates.waived))
          : ExitCode::done;
  return std::max(slowdown, judge_overhead(gates, newest));
}

ExitCode compare(const CompareCommand& command, const ResultsFiles& files) {
  const RunComparison comparison = compare_runs(files[0].results, files[1].results);
  return show_and_judge(command, comparison,
                        render_comparison(comparison, files[0], files[1], command.format),
                        files[1].results);
}

ExitCode compare(const CompareCommand& command, const TraceFiles& files) {
  const TraceAnalyses traces = mapped(files, analyse);
  const TraceComparison comparison = compare_traces(traces[0], traces[1]);
  return show_and_judge(command, comparison, render_trace_comparison(comparison, command.format),
                        traces[1]);
}

}  // namespace

ExitCode execute(const CompareCommand& command) {
  const auto [runs, traces] = load(command.files, "compare");
  return traces.empty() ? compare(command, runs) : compare(command, traces);
}

}  // namespace study
