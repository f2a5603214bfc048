#include "bench/cli/output.hpp"

#include "bench/analysis/suite/caveats.hpp"
#include "bench/base/descriptor.hpp"
#include "bench/base/paths.hpp"
#include "bench/base/progress.hpp"
#include "bench/base/text.hpp"
#include "bench/experiments/experiment.hpp"
#include "bench/render/records.hpp"
#include "bench/render/render.hpp"
#include "bench/render/trace/trace_views.hpp"

namespace study {

void print(const std::string& text) {
  // A reader such as `head` may leave early.
  if (!write_all(STDOUT_FILENO, text) && errno != EPIPE)
    throw Error(ExitCode::failed, "writing to standard output failed");
}

void print_results(const Results& results, Format format, bool output_is_taken) {
  if (!output_is_taken) {
    print(render(results, format, experiment_views()));
  } else if (format != Format::json) {
    write_all(STDERR_FILENO, render(results, format, experiment_views()));
  }
}

void save_file(OutputFile& file, const std::string& text) {
  file.write(text);
  if (!file.is_standard_output()) notice("saved {}", file.name().string());
}

std::filesystem::path numbered(const std::filesystem::path& path, const Shard& shard) {
  std::error_code ignored;
  if (shard.count == 1 || destination_of(path).is_stream() ||
      std::filesystem::is_directory(path, ignored))
    return path;
  return path.parent_path() / fmt::format("{}.{}{}", path.stem().string(),
                                          replaced(shard_text(shard), " ", "-"),
                                          path.extension().string());
}

bool succeeds(const std::function<void()>& write) {
  try {
    write();
    return true;
  } catch (const std::exception& error) {
    notice(error.what());
    return false;
  }
}

bool save_or_rescue(const std::function<void()>& save, const std::string& text,
                    const std::filesystem::path& rescue_name, const Names& inputs) {
  if (succeeds(save)) return true;
  succeeds([&] {
    OutputFile rescue("the rescue copy", std::filesystem::temp_directory_path() / rescue_name,
                      inputs);
    save_file(rescue, text);
  });
  return false;
}

void warn_of(const TraceAnalysis& analysis) {
  for (const Caveat& caveat : analysis.derived.caveats) notice(caveat_sentence(caveat));
  for (const std::string& note : analysis.notes) notice(note);
}

void warn_beside_records(Format format, const Names& caveats) {
  if (!is_for_scripts(format)) return;
  for (const auto& caveat : caveats) notice(caveat);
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

void print_trace(const TraceAnalysis& analysis, Format format, bool output_is_taken) {
  if (is_for_scripts(format)) warn_of(analysis);
  const std::string text = format == Format::json
                               ? render_json(analysis)
                               : in_format(trace_document(analysis, Detail::one_screen),
                                           kernel_records({analysis}), format);
  if (!output_is_taken) {
    print(text);
  } else if (format != Format::json) {
    write_all(STDERR_FILENO, text);
  }
}

void draw_conclusion(Results& results) {
  if (!results.experiment.empty()) results.conclusion = conclude(results);
}

int announce(const Gate& gate) {
  notice(gate.message);
  return static_cast<int>(gate.passed ? ExitCode::done : ExitCode::gate);
}

}  // namespace study
