#include "bench/cli/commands.hpp"

#include "bench/analysis/caveats.hpp"
#include "bench/base/lists.hpp"
#include "bench/base/output_file.hpp"
#include "bench/base/progress.hpp"
#include "bench/base/text.hpp"
#include "bench/cli/disposable.hpp"
#include "bench/cli/gates.hpp"
#include "bench/cli/loading.hpp"
#include "bench/cli/output.hpp"
#include "bench/cli/pairs_file.hpp"
#include "bench/cli/saved_traces.hpp"
#include "bench/cli/values.hpp"
#include "bench/experiments/experiment.hpp"
#include "bench/render/overview.hpp"
#include "bench/render/page/page.hpp"
#include "bench/render/render.hpp"
#include "bench/results/trace_joining.hpp"

namespace study {
namespace {

namespace fs = std::filesystem;

SavedFiles load(const Command& command) {
  SavedFiles files = load_files(command.operands);
  if (const auto kernels = command.value("kernel")) {
    if (files.results.empty()) throw BadInput("--kernel picks workloads, and a trace has none");
    keep_kernels(files.results, parse_list("--kernel", *kernels));
  }
  const auto is_comparison = [](const TraceFile& file) { return file.trace.has_two_versions(); };
  for (const char* flag : {"pairs", "save-pairs"}) {
    if (command.value(flag) && std::ranges::none_of(files.traces, is_comparison))
      throw BadInput("--{} needs a trace of two versions", flag);
  }
  if (const auto path = command.value("pairs")) {
    const auto pairs = read_pairs(*path);
    for (TraceFile& file : files.traces) {
      if (is_comparison(file)) use_pairs(file.trace, pairs, *path);
    }
  }
  return files;
}

void require_one_kind(const SavedFiles& files, const std::string& action) {
  if (!files.traces.empty() && !files.results.empty())
    throw BadInput("{} is a trace and {} a results file; {} takes one kind at a time",
                   files.traces.front().name, files.results.front().name, action);
}

// Records have no place for them.
void warn_beside_records(Format format, const Names& caveats) {
  if (!is_for_scripts(format)) return;
  for (const auto& caveat : caveats) notice(caveat);
}

// Checks every chart's name before it writes any.
void save_charts(const Page& page, const fs::path& folder, const Names& inputs,
                 std::optional<OutputFile>& out) {
  std::vector<OutputFile> files;
  for (const auto& [name, svg] : page.charts) {
    const OutputFile& file = files.emplace_back("--svg", folder / name, inputs, is_earlier_report);
    if (out) out->require_apart_from(file);
    file.require_free();
  }
  if (out) out->prepare();
  auto file = files.begin();
  for (const auto& [name, svg] : page.charts) {
    file->write(svg);
    (file++)->release();
  }
  notice("saved {} in {}", counted(std::ssize(files), "chart"), folder.string());
}

// None for the page.
std::optional<Format> report_format(const Command& command) {
  const std::string extension =
      lower(fs::path(command.value("out").value_or("")).extension().string());
  if (extension == ".json" && !command.value("format"))
    throw BadInput("--out names a .json file, but a report is HTML; was it meant as an input?");
  const std::string usual = extension == ".md" ? "markdown" : extension == ".csv" ? "csv" : "html";
  Names valid = names_of(Format{});
  valid.emplace_back("html");
  const auto found = find_name("format", command.value("format").value_or(usual), valid);
  return valid[found] == "html" ? std::nullopt : std::optional(static_cast<Format>(found));
}

std::string overview_of(const Study& study, bool has_results, const TraceAnalyses& traces,
                        Format format) {
  if (traces.empty()) return render_overview(study, format);
  return (has_results ? render_overview(study, format) + "\n" : "") +
         summarise_traces(traces, format);
}

}  // namespace

int explain_file(const Command& command) {
  const Format format = command.format();
  const Gates gates(command);
  auto [files, traces] = load(command);
  if (!traces.empty()) return explain_trace(command, traces.front());
  describe_from_this_build(files.front().results);
  warn_beside_records(format, caveats_of(files.front().results));
  print(render_explanations(files.front().results, format));
  return gates.overhead(std::vector<const Results*>{&files.front().results});
}

int report_files(const Command& command) {
  const auto format = report_format(command);
  const Gates gates(command);
  SavedFiles saved = load(command);
  if (format && is_for_scripts(*format)) require_one_kind(saved, "--format " + name_of(*format));
  const TraceAnalyses traces = mapped(with_ranks_joined(saved.traces), analyse);
  auto& files = saved.results;
  std::vector<const Results*> all;
  for (auto& file : files) {
    describe_from_this_build(file.results);
    all.push_back(&file.results);
  }
  std::optional<OutputFile> out;
  if (const auto path = command.value("out"); path || !format) {
    out.emplace("--out", path.value_or("report.html"), command.inputs, is_earlier_report);
    out->require_free();
  }

  const Study study = gather(files);
  const auto svg_folder = command.value("svg");
  const Page page = svg_folder || !format ? make_page(study, experiment_views(), traces) : Page{};
  if (svg_folder) save_charts(page, *svg_folder, command.inputs, out);
  if (format) warn_beside_records(*format, study.caveats);
  const std::string text = format ? overview_of(study, !files.empty(), traces, *format) : page.html;
  out ? save_file(*out, text) : print(text);
  const int code = gates.overhead(all);
  return std::max(code, gates.overhead(traces));
}

int compare_files(const Command& command) {
  const Format format = command.format();
  const Gates gates(command);
  const SavedFiles saved = load(command);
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
  const SavedFiles saved = load(command);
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
