#include "bench/cli/commands/commands.hpp"
#include "bench/cli/commands/gates.hpp"
#include "bench/cli/files/saving.hpp"
#include "bench/render/render.hpp"
#include "bench/render/trace/trace_views.hpp"
#include "bench/results/trace/rank_files.hpp"

namespace study {
namespace {

ExitCode merge(const MergeCommand& command, const ResultsFiles& files) {
  Results merged = merge_shards(files);
  draw_conclusion(merged);
  OutputFile out("--out", command.out, command.inputs, is_untimed_results);
  save_file(out, render_json(merged));
  for (const auto& [name, results] : files) {
    if (!results.complete)
      notice("{} is incomplete, and so is the joined file; --resume finishes it", name);
  }
  print_results(merged, command.format, out.is_standard_output());
  return judge_overhead(command.gates, merged);
}

ExitCode merge(const MergeCommand& command, TraceFiles files) {
  const TraceFiles runs = with_ranks_joined(std::move(files));
  if (runs.size() > 1)
    throw BadInput("{} and {} are not the traces of two ranks of one run", runs[0].name,
                   runs[1].name);
  const TraceAnalysis analysis = analyse({command.out, runs.front().trace});
  OutputFile out("--out", command.out, command.inputs);
  save_file(out, render_json(analysis));
  print_trace(analysis, command.format, out.is_standard_output());
  return judge_overhead(command.gates, analysis);
}

}  // namespace

ExitCode execute(const MergeCommand& command) {
  auto [runs, traces] = load(command.files, "merge");
  return traces.empty() ? merge(command, runs) : merge(command, std::move(traces));
}

}  // namespace study
