#include "bench/cli/commands.hpp"

#include "bench/base/lists.hpp"
#include "bench/base/output_file.hpp"
#include "bench/base/progress.hpp"
#include "bench/base/text.hpp"
#include "bench/cli/disposable.hpp"
#include "bench/cli/gates.hpp"
#include "bench/cli/loading.hpp"
#include "bench/cli/mix_file.hpp"
#include "bench/cli/output.hpp"
#include "bench/cli/saved_traces.hpp"
#include "bench/experiments/experiment.hpp"
#include "bench/render/overview.hpp"
#include "bench/render/page/page.hpp"
#include "bench/render/records.hpp"
#include "bench/render/report_records.hpp"
#include "bench/results/trace/trace_joining.hpp"

namespace study {
namespace {

namespace fs = std::filesystem;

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

void require_fitting_flags(const Command& command, std::optional<Format> format,
                           const SavedFiles& saved) {
  const bool gives_records = format && is_for_scripts(*format);
  if (gives_records) require_one_kind(saved, "--format " + name_of(*format));
  if (command.value("rows") && !gives_records) throw BadInput("--rows needs --format csv or json");
  if (command.value("detail") && gives_records)
    throw BadInput("--detail is for markdown and table; --rows gives every row as a record");
  if (command.value("rows") && command.value("mix"))
    throw BadInput("--rows and --mix ask for different records; give one at a time");
  for (const char* flag : {"rows", "mix"}) {
    if (command.value(flag) && saved.results.empty())
      throw BadInput("--{} needs a results file, and only traces were given", flag);
  }
}

TeamPrograms programs_of(const Command& command, const Study& study, const TraceAnalyses& traces) {
  TeamPrograms programs{&traces};
  if (const auto path = command.value("mix")) {
    programs.mixes.push_back(mix_from_shares(*path, read_shares(*path), study));
    if (staged(study).runs.empty())
      throw BadInput("--mix needs ratios, and no file has a case that both models ran on a GPU");
  }
  for (const TraceAnalysis& trace : traces) {
    if (const auto mix = mix_from_trace(trace, study)) programs.mixes.push_back(*mix);
  }
  return programs;
}

std::string text_of(const Command& command, const Study& study, const TeamPrograms& programs,
                    Format format) {
  const TraceAnalyses& traces = *programs.traces;
  if (study.files.empty()) return summarise_traces(traces, format);
  if (!is_for_scripts(format))
    return render_overview(study, programs, format, command.value("detail").has_value()) +
           (traces.empty() ? "" : "\n" + summarise_traces(traces, format));
  if (command.value("rows")) return in_format({}, row_records(study, format), format);
  return in_format({},
                   programs.mixes.empty() ? verdict_records(study, format)
                                          : projection_records(study, programs.mixes.front()),
                   format);
}

}  // namespace

int report_files(const Command& command) {
  const auto format = report_format(command);
  const Gates gates(command);
  SavedFiles saved = load_operands(command);
  require_fitting_flags(command, format, saved);
  const TraceAnalyses traces = mapped(with_ranks_joined(saved.traces), analyse);
  std::vector<const Results*> all;
  for (auto& file : saved.results) {
    describe_from_this_build(file.results);
    all.push_back(&file.results);
  }
  const Study study = gather(saved.results);
  const TeamPrograms programs = programs_of(command, study, traces);
  std::optional<OutputFile> out;
  if (const auto path = command.value("out"); path || !format) {
    out.emplace("--out", path.value_or("report.html"), command.inputs, is_earlier_report);
    out->require_free();
  }

  const auto svg_folder = command.value("svg");
  const Page page = svg_folder || !format ? make_page(study, experiment_views(), programs) : Page{};
  if (svg_folder) save_charts(page, *svg_folder, command.inputs, out);
  if (format) warn_beside_records(*format, study.caveats);
  const std::string text = format ? text_of(command, study, programs, *format) : page.html;
  out ? save_file(*out, text) : print(text);
  const int code = gates.overhead(all);
  return std::max(code, gates.overhead(traces));
}

}  // namespace study
