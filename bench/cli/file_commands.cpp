#include "bench/cli/commands.hpp"

#include "bench/analysis/suite/caveats.hpp"
#include "bench/base/output_file.hpp"
#include "bench/base/progress.hpp"
#include "bench/cli/disposable.hpp"
#include "bench/cli/gates.hpp"
#include "bench/cli/loading.hpp"
#include "bench/cli/output.hpp"
#include "bench/cli/saved_traces.hpp"
#include "bench/render/render.hpp"

namespace study {

int explain_file(const Command& command) {
  const Format format = command.format();
  const Gates gates(command);
  auto [files, traces] = load_operands(command);
  if (!traces.empty()) return explain_trace(command, traces.front());
  describe_from_this_build(files.front().results);
  warn_beside_records(format, caveats_of(files.front().results));
  print(render_explanations(files.front().results, format));
  return gates.overhead(std::vector<const Results*>{&files.front().results});
}

int compare_files(const Command& command) {
  const Format format = command.format();
  const Gates gates(command);
  const SavedFiles saved = load_operands(command);
  require_one_kind(saved, "compare");
  if (!saved.traces.empty()) return compare_trace_files(command, saved.traces[0], saved.traces[1]);
  const auto& files = saved.results;
  const RunComparison comparison = compare_runs(files[0].results, files[1].results);
  warn_unless_shown(comparison.warnings, format);
  print(render_comparison(comparison, files[0], files[1], format));
  const int code = gates.slowdown(comparison);
  return std::max(code, gates.overhead(std::vector{&files[1].results}));
}

int merge_files(const Command& command) {
  const Format format = command.format();
  const Gates gates(command);
  const auto path = command.value("out");
  if (!path) throw BadInput("merge needs --out FILE for the joined results");
  const SavedFiles saved = load_operands(command);
  require_one_kind(saved, "merge");
  if (!saved.traces.empty()) return merge_traces(command, *path, saved.traces);
  const auto& files = saved.results;
  Results merged = merge_shards(files);
  draw_conclusion(merged);
  OutputFile out("--out", *path, command.inputs, is_untimed_results);
  save_file(out, render_json(merged));
  for (const auto& [name, results] : files) {
    if (!results.complete)
      notice("{} is incomplete, and so is the joined file; --resume finishes it", name);
  }
  print_results(merged, format, out.is_standard_output());
  return gates.overhead(std::vector<const Results*>{&merged});
}

}  // namespace study
