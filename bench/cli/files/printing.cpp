#include "bench/cli/files/printing.hpp"

#include "bench/analysis/suite/caveats.hpp"
#include "bench/base/descriptor.hpp"
#include "bench/base/error.hpp"
#include "bench/base/paths.hpp"
#include "bench/base/progress.hpp"
#include "bench/experiments/experiment.hpp"
#include "bench/render/records.hpp"
#include "bench/render/render.hpp"
#include "bench/render/trace/trace_views.hpp"

namespace study {
namespace {

void show(const std::string& text, Format format, bool output_is_taken) {
  if (!output_is_taken) return print(text);
  if (format != Format::json) write_all(STDERR_FILENO, text);
}

}  // namespace

void print(const std::string& text) {
  // A reader such as `head` may leave early.
  if (!write_all(STDOUT_FILENO, text) && errno != EPIPE)
    throw Error(ExitCode::failed, "writing to standard output failed");
}

void print_results(const Results& results, Format format, bool output_is_taken) {
  show(render(results, format, experiment_views()), format, output_is_taken);
}

void print_trace(const TraceAnalysis& analysis, Format format, bool output_is_taken) {
  warn_beside_records(format, analysis);
  const std::string text = format == Format::json
                               ? render_json(analysis)
                               : in_format(trace_document(analysis, Detail::one_screen),
                                           kernel_records({analysis}), format);
  show(text, format, output_is_taken);
}

void warn_beside_records(Format format, const Names& caveats) {
  if (!is_for_scripts(format)) return;
  for (const auto& caveat : caveats) notice(caveat);
}

void warn_beside_records(Format format, const TraceAnalysis& analysis) {
  if (!is_for_scripts(format)) return;
  for (const Caveat& caveat : analysis.derived.caveats) notice(caveat_sentence(caveat));
  for (const std::string& note : analysis.notes) notice(note);
}

void warn_unless_shown(const Names& warnings, Format format) {
  // A terminal shows standard output, and so may whatever is at the end of a pipe.
  std::error_code ignored;
  const bool is_out_of_sight = !same_file(STDOUT_FILENO, "/dev/stderr") &&
                               (std::filesystem::is_regular_file("/dev/stdout", ignored) ||
                                same_file(STDOUT_FILENO, "/dev/null"));
  if (!is_for_scripts(format) && !is_out_of_sight) return;
  for (const auto& warning : warnings) notice("warning: {}", warning);
}

}  // namespace study
