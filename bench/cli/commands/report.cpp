#include "bench/base/lists.hpp"
#include "bench/base/text.hpp"
#include "bench/cli/commands/commands.hpp"
#include "bench/cli/commands/gates.hpp"
#include "bench/cli/files/mix_file.hpp"
#include "bench/cli/files/saving.hpp"
#include "bench/render/brief/brief_records.hpp"
#include "bench/render/junit.hpp"
#include "bench/render/overview.hpp"
#include "bench/render/page/page.hpp"
#include "bench/render/records.hpp"
#include "bench/render/trace/trace_views.hpp"
#include "bench/results/trace/rank_files.hpp"

namespace study {
namespace {

// Checks every chart's name before it writes any.
void save_charts(const Page& page, const std::filesystem::path& folder, const Names& inputs,
                 std::optional<OutputFile>& out) {
  std::vector<OutputFile> files;
  for (const auto& [name, svg] : page.charts) {
    const OutputFile& file = files.emplace_back("--svg", folder / name, inputs, is_unedited_report);
    if (out) out->require_apart_from(file);
    file.require_free();
  }
  if (out) out->prepare();
  for (std::size_t i = 0; i < files.size(); ++i) {
    files[i].write(sealed(page.charts[i].second));
    files[i].release();
  }
  notice("saved {} in {}", counted(std::ssize(files), "chart"), folder.string());
}

TeamPrograms programs_of(const std::string& mix_path, const Study& study,
                         const TraceAnalyses& traces) {
  TeamPrograms programs{&traces};
  if (!mix_path.empty()) {
    programs.mixes.push_back(mix_from_shares(mix_path, read_shares(mix_path), study));
    if (staged(study).runs.empty())
      throw BadInput("--mix needs ratios, and no file has a case that both models ran on a GPU");
  }
  for (const TraceAnalysis& trace : traces) {
    if (const auto mix = mix_from_trace(trace, study)) programs.mixes.push_back(*mix);
  }
  return programs;
}

std::string summarise_traces(const TraceAnalyses& traces, Format format) {
  Document document;
  for (const TraceAnalysis& analysis : traces) {
    warn_beside_records(format, analysis);
    document.emplace_back(Heading{"Trace: " + trace_title(analysis)});
    append(document, trace_document(analysis, Detail::summary));
  }
  return in_format(document, kernel_records(traces), format);
}

std::string summarise_runs(const ReportCommand& command, const Study& study,
                           const TeamPrograms& programs) {
  const Format format = command.format;
  warn_beside_records(format, study.caveats);
  if (!is_for_scripts(format)) return render_overview(study, programs, format, command.detail);
  if (command.rows) return in_format({}, row_records(study, format), format);
  if (!command.records) return in_format({}, verdict_records(study, format), format);
  return in_format({}, brief_records(*command.records, study, programs, format), format);
}

}  // namespace

ExitCode execute(const ReportCommand& command) {
  const bool takes_one_kind = is_for_scripts(command.format) && !command.records;
  SavedFiles saved =
      load(command.files, takes_one_kind ? "--format " + name_of(command.format) : "");
  for (const auto& [flag, is_given] : {std::pair{"rows", command.rows},
                                       {"mix", !command.mix.empty()},
                                       {"records", command.records.has_value()}}) {
    if (is_given && saved.results.empty())
      throw BadInput("--{} needs a results file, and only traces were given", flag);
  }
  const TraceAnalyses traces = mapped(with_ranks_joined(std::move(saved.traces)), analyse);
  const auto runs = mapped(saved.results, [](const ResultsFile& file) { return &file.results; });
  const Study study = gather(saved.results);
  const TeamPrograms programs = programs_of(command.mix, study, traces);
  std::optional<OutputFile> out;
  if (!command.out.empty())
    out.emplace("--out", command.out, command.inputs, is_unedited_report).require_free();

  const bool saves_charts = !command.svg_folder.empty();
  const Page page =
      saves_charts || command.as_page ? make_page(study, experiment_views(), programs) : Page{};
  if (saves_charts) save_charts(page, command.svg_folder, command.inputs, out);
  const GateList gates = chained<Gate>({overhead_gates(command.gates, runs, command.as_junit),
                                        overhead_gates(command.gates, traces, command.as_junit)});
  const auto summary = [&] {
    Names parts;
    if (!runs.empty()) parts.push_back(summarise_runs(command, study, programs));
    if (command.records) {
      for (const TraceAnalysis& trace : traces) warn_beside_records(command.format, trace);
    } else if (!traces.empty()) {
      parts.push_back(summarise_traces(traces, command.format));
    }
    return join(parts, "\n");
  };
  const std::string text = command.as_page    ? page.html
                           : command.as_junit ? render_junit(gates)
                                              : summary();
  const bool takes_a_seal = command.as_page || command.format == Format::markdown;
  out ? save_file(*out, takes_a_seal && !out->is_stream() ? sealed(text) : text) : print(text);
  return announce(gates);
}

}  // namespace study
