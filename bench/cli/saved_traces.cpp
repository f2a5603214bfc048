#include "bench/cli/saved_traces.hpp"

#include "bench/base/lists.hpp"
#include "bench/cli/gates.hpp"
#include "bench/cli/pairs_file.hpp"
#include "bench/render/records.hpp"
#include "bench/render/trace/trace_views.hpp"
#include "bench/results/trace/trace_joining.hpp"

namespace study {

int explain_trace(const Command& command, const TraceFile& file) {
  const Format format = command.format();
  const TraceAnalysis analysis = analyse(file);
  if (const auto path = command.value("save-pairs")) {
    OutputFile out("--save-pairs", *path, command.inputs);
    save_file(out, pairs_text(analysis.derived.pairs));
    if (out.is_standard_output()) return Gates(command).overhead(TraceAnalyses{analysis});
  }
  Document document = trace_document(analysis, Detail::summary);
  append(document, trace_details(analysis));
  if (is_for_scripts(format)) warn_of(analysis);
  print(in_format(document, finding_records(analysis, format), format));
  return Gates(command).overhead(TraceAnalyses{analysis});
}

int compare_trace_files(const Command& command, const TraceFile& before, const TraceFile& after) {
  const TraceAnalyses both{analyse(before), analyse(after)};
  const TraceComparison comparison = compare_traces(both[0], both[1]);
  warn_unless_shown(comparison.warnings, command.format());
  print(render_trace_comparison(comparison, command.format()));
  const Gates gates(command);
  const int code = gates.slowdown(comparison);
  return std::max(code, gates.overhead(TraceAnalyses{both[1]}));
}

int merge_traces(const Command& command, const std::string& path,
                 const std::vector<TraceFile>& files) {
  const auto runs = with_ranks_joined(files);
  if (runs.size() > 1)
    throw BadInput("{} and {} are not the traces of two ranks of one run", runs[0].name,
                   runs[1].name);
  const TraceAnalysis analysis = analyse({path, runs.front().trace});
  OutputFile out("--out", path, command.inputs);
  save_file(out, render_json(analysis));
  print_trace(analysis, command.format(), out.is_standard_output());
  return Gates(command).overhead(TraceAnalyses{analysis});
}

std::string summarise_traces(const TraceAnalyses& traces, Format format) {
  Document document;
  for (const TraceAnalysis& analysis : traces) {
    if (is_for_scripts(format)) warn_of(analysis);
    document.emplace_back(Heading{"Trace: " + trace_title(analysis)});
    append(document, trace_document(analysis, Detail::summary));
  }
  return in_format(document, kernel_records(traces), format);
}

}  // namespace study
