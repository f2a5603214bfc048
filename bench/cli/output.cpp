#include "bench/cli/output.hpp"

#include "bench/base/descriptor.hpp"
#include "bench/base/paths.hpp"
#include "bench/base/progress.hpp"
#include "bench/experiments/experiment.hpp"
#include "bench/render/render.hpp"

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

bool output_is_out_of_sight() {
  std::error_code ignored;
  return !same_file(STDOUT_FILENO, "/dev/stderr") &&
         (std::filesystem::is_regular_file("/dev/stdout", ignored) ||
          same_file(STDOUT_FILENO, "/dev/null"));
}

void draw_conclusion(Results& results) {
  if (!results.experiment.empty()) results.conclusion = conclude(results);
}

int announce(const Gate& gate) {
  notice(gate.message);
  return static_cast<int>(gate.passed ? ExitCode::done : ExitCode::gate);
}

}  // namespace study
