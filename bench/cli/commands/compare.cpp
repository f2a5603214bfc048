#include "bench/base/lists.hpp"
#include "bench/cli/commands/commands.hpp"
#include "bench/cli/commands/gates.hpp"
#include "bench/render/history_view.hpp"
#include "bench/render/junit.hpp"
#include "bench/render/render.hpp"
#include "bench/render/trace/trace_views.hpp"

namespace study {
namespace {

// However many files there are, the gates set the last against the first.
ExitCode show_and_judge(const CompareCommand& command, const auto& comparison, const auto& newest,
                        const auto& render) {
  const Gates& asked = command.gates;
  GateList gates;
  if (asked.fail_above_percent || (command.as_junit && !asked.max_overhead_percent))
    gates.push_back(slowdown_gate(comparison, asked.fail_above_percent, asked.waived));
  append(gates, overhead_gates(asked, std::vector{newest}));
  if (command.as_junit) {
    print(render_junit(gates));
  } else {
    warn_unless_shown(comparison.warnings, command.format);
    print(render());
  }
  return announce(gates);
}

ExitCode compare(const CompareCommand& command, const ResultsFiles& files) {
  const RunComparison comparison = compare_runs(files.front().results, files.back().results);
  return show_and_judge(command, comparison, &files.back().results, [&] {
    return files.size() > 2 ? render_history(history_of(files), command.format)
                            : render_comparison(comparison, files[0], files[1], command.format);
  });
}

ExitCode compare(const CompareCommand& command, const TraceFiles& files) {
  const TraceAnalyses traces = mapped(files, analyse);
  const TraceComparison comparison = compare_traces(traces.front(), traces.back());
  return show_and_judge(command, comparison, traces.back(), [&] {
    return files.size() > 2 ? render_history(history_of(traces), command.format)
                            : render_trace_comparison(comparison, command.format);
  });
}

}  // namespace

ExitCode execute(const CompareCommand& command) {
  const auto [runs, traces] = load(command.files, "compare");
  return traces.empty() ? compare(command, runs) : compare(command, traces);
}

}  // namespace study
