#include "bench/analysis/suite/caveats.hpp"
#include "bench/base/lists.hpp"
#include "bench/cli/commands/commands.hpp"
#include "bench/cli/commands/gates.hpp"
#include "bench/cli/files/pairs_file.hpp"
#include "bench/cli/files/saving.hpp"
#include "bench/render/records.hpp"
#include "bench/render/render.hpp"
#include "bench/render/trace/trace_views.hpp"

namespace study {
namespace {

ExitCode explain(const ExplainCommand& command, const ResultsFile& file) {
  warn_beside_records(command.format, caveats_of(file.results));
  print(render_explanations(file.results, command.format));
  return judge_overhead(command.gates, file.results);
}

ExitCode explain(const ExplainCommand& command, const TraceFile& file) {
  const TraceAnalysis analysis = analyse(file);
  if (const std::string& path = command.files.pairs.saved; !path.empty()) {
    OutputFile out("--save-pairs", path, command.inputs);
    save_file(out, pairs_text(analysis.derived.pairs));
    if (out.is_standard_output()) return judge_overhead(command.gates, analysis);
  }
  Document document = trace_document(analysis, Detail::summary);
  append(document, trace_details(analysis));
  warn_beside_records(command.format, analysis);
  print(in_format(document, finding_records(analysis, command.format), command.format));
  return judge_overhead(command.gates, analysis);
}

}  // namespace

ExitCode execute(const ExplainCommand& command) {
  const auto [runs, traces] = load(command.files, "explain");
  return traces.empty() ? explain(command, runs[0]) : explain(command, traces[0]);
}

}  // namespace study
