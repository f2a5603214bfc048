#include "bench/cli/commands.hpp"

#include "bench/analysis/caveats.hpp"
#include "bench/base/output_file.hpp"
#include "bench/base/progress.hpp"
#include "bench/base/text.hpp"
#include "bench/cli/disposable.hpp"
#include "bench/cli/loading.hpp"
#include "bench/cli/output.hpp"
#include "bench/cli/values.hpp"
#include "bench/experiments/experiment.hpp"
#include "bench/render/overview.hpp"
#include "bench/render/page/page.hpp"
#include "bench/render/render.hpp"

namespace study {
namespace {

namespace fs = std::filesystem;

std::optional<std::string> value_of(const Command& command, const std::string& flag) {
  const auto found = command.values.find(flag);
  if (found == command.values.end()) return std::nullopt;
  if (found->second.empty()) throw BadInput("--{} needs a value", flag);
  return found->second;
}

Format format_of(const Command& command) {
  return named<Format>("format", value_of(command, "format").value_or("table"));
}

// The gates that a command asks for. Making this checks their flags, before any work is done.
class Gates {
 public:
  explicit Gates(const Command& command)
      : overhead_limit_(limit_of(command, "max-overhead")),
        slowdown_limit_(limit_of(command, "fail-above")) {
    if (const auto names = value_of(command, "waive")) waived_ = parse_waivers(*names);
  }

  // Each returns the exit code.
  int overhead(const std::vector<const Results*>& runs) const {
    return overhead_limit_ ? announce(overhead_gate(runs, *overhead_limit_, waived_)) : 0;
  }
  int slowdown(const RunComparison& comparison) const {
    return slowdown_limit_ ? announce(slowdown_gate(comparison, *slowdown_limit_, waived_)) : 0;
  }

 private:
  static std::optional<double> limit_of(const Command& command, const std::string& flag) {
    const auto text = value_of(command, flag);
    return text ? std::optional(parse_percent("--" + flag, *text, largest_gate_percent))
                : std::nullopt;
  }

  std::optional<double> overhead_limit_;
  std::optional<double> slowdown_limit_;
  Waivers waived_;
};

std::vector<ResultsFile> load(const Command& command) {
  auto files = load_results(command.operands);
  if (const auto kernels = value_of(command, "kernel"))
    keep_kernels(files, parse_list("--kernel", *kernels));
  return files;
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
      lower(fs::path(value_of(command, "out").value_or("")).extension().string());
  if (extension == ".json" && !value_of(command, "format"))
    throw BadInput("--out names a .json file, but a report is HTML; was it meant as an input?");
  const std::string usual = extension == ".md" ? "markdown" : extension == ".csv" ? "csv" : "html";
  Names valid = names_of(Format{});
  valid.emplace_back("html");
  const auto found = find_name("format", value_of(command, "format").value_or(usual), valid);
  return valid[found] == "html" ? std::nullopt : std::optional(static_cast<Format>(found));
}

}  // namespace

int explain_file(const Command& command) {
  const Format format = format_of(command);
  const Gates gates(command);
  auto files = load(command);
  describe_from_this_build(files.front().results);
  warn_beside_records(format, caveats_of(files.front().results));
  print(render_explanations(files.front().results, format));
  return gates.overhead({&files.front().results});
}

int report_files(const Command& command) {
  const auto format = report_format(command);
  const Gates gates(command);
  auto files = load(command);
  std::vector<const Results*> all;
  for (auto& file : files) {
    describe_from_this_build(file.results);
    all.push_back(&file.results);
  }
  std::optional<OutputFile> out;
  if (const auto path = value_of(command, "out"); path || !format) {
    out.emplace("--out", path.value_or("report.html"), command.inputs, is_earlier_report);
    out->require_free();
  }

  const Study study = gather(files);
  const auto svg_folder = value_of(command, "svg");
  const Page page = svg_folder || !format ? make_page(study, experiment_views()) : Page{};
  if (svg_folder) save_charts(page, *svg_folder, command.inputs, out);
  if (format) warn_beside_records(*format, study.caveats);
  const std::string text = format ? render_overview(study, *format) : page.html;
  out ? save_file(*out, text) : print(text);
  return gates.overhead(all);
}

int compare_files(const Command& command) {
  const Format format = format_of(command);
  const Gates gates(command);
  const auto files = load(command);
  const RunComparison comparison = compare_runs(files[0].results, files[1].results);
  // The document has them too, and nobody should see them twice.
  const bool seen_anyway = !is_for_scripts(format) && !output_is_out_of_sight();
  for (const auto& warning : seen_anyway ? Names{} : comparison.warnings)
    notice("warning: {}", warning);
  print(render_comparison(comparison, files[0], files[1], format));
  const int code = gates.slowdown(comparison);
  return std::max(code, gates.overhead({&files[1].results}));
}

int merge_files(const Command& command) {
  const Format format = format_of(command);
  const Gates gates(command);
  const auto path = value_of(command, "out");
  if (!path) throw BadInput("merge needs --out FILE for the joined results");
  const auto files = load(command);
  Results merged = merge_shards(files);
  draw_conclusion(merged);
  OutputFile out("--out", *path, command.inputs, is_untimed_results);
  save_file(out, render_json(merged));
  for (const auto& [name, results] : files) {
    if (!results.complete)
      notice("{} is incomplete, and so is the joined file; --resume finishes it", name);
  }
  print_results(merged, format, out.is_standard_output());
  return gates.overhead({&merged});
}

}  // namespace study
