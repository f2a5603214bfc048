#include "bench/cli/files/run_files.hpp"

#include "bench/base/draft.hpp"
#include "bench/base/progress.hpp"
#include "bench/cli/files/saving.hpp"
#include "bench/render/render.hpp"
#include "bench/results/results_file.hpp"

namespace study {
namespace {

namespace fs = std::filesystem;

fs::path own_path(const std::string& path, const Settings& settings) {
  return settings.launched_ranks > 1 ? numbered(path, settings.shard) : fs::path(path);
}

fs::path default_path_of(const Results& results) {
  const std::string kernel = results.rows.empty() ? "nothing" : results.rows.front().of.kernel;
  const std::string& subject = results.experiment.empty() ? kernel : results.experiment;
  return numbered(default_path(results.context.date, subject), results.context.shard);
}

std::optional<Shard> shard_in(const fs::path& path) {
  try {
    if (destination_of(path).is_stream()) return std::nullopt;
    return read_results(path).context.shard;
  } catch (const std::exception&) {
    return std::nullopt;
  }
}

bool holds_other_shard(const fs::path& path, const Shard& shard) {
  const auto found = shard_in(path);
  return found && found->count == shard.count && found->index != shard.index;
}

bool is_array_task(const Settings& settings) {
  return settings.shard.count > 1 && settings.launched_ranks == 1;
}

}  // namespace

fs::path own_results_path(const Settings& settings) {
  if (!is_array_task(settings)) return own_path(settings.out, settings);
  const fs::path own = numbered(settings.out, settings.shard);
  std::error_code ignored;
  // It gave way when it was first started, to a file that may have gone since.
  const bool resumes_own =
      settings.resume && fs::exists(own, ignored) && shard_in(settings.out) != settings.shard;
  return resumes_own || holds_other_shard(settings.out, settings.shard) ? own
                                                                        : fs::path(settings.out);
}

RunFiles::RunFiles(Settings settings, Names inputs)
    : settings_(std::move(settings)), inputs_(std::move(inputs)) {
  name_files(settings_.out.empty() ? fs::path() : own_results_path(settings_));
  if (!results_) return;
  give_way_if_taken([this] {
    results_->reserve();
    if (may_share_name_ && holds_other_shard(results_->path(), settings_.shard))
      throw InUse("another shard came first");
  });
}

// An empty path leaves the results file to be named later.
void RunFiles::name_files(const fs::path& results_path) {
  may_share_name_ = is_array_task(settings_) && results_path == settings_.out;
  // This is asked with the file locked, so no other shard can come between it and the writing.
  const auto is_disposable = [this](const fs::path& old) {
    if (may_share_name_ && holds_other_shard(old, settings_.shard))
      throw InUse("another shard came first");
    return is_untimed_results(old);
  };
  if (!results_path.empty())
    results_ = std::make_unique<OutputFile>("--out", results_path, inputs_, is_disposable);
  if (settings_.gbench_out.empty()) return;
  // Google Benchmark's file does not say which shard it holds, so it is named as the results are.
  const bool is_numbered = !results_path.empty() && results_path != settings_.out;
  gbench_ = OutputFile("--gbench-out",
                       is_numbered ? numbered(settings_.gbench_out, settings_.shard)
                                   : own_path(settings_.gbench_out, settings_),
                       inputs_);
  if (results_) results_->require_apart_from(*gbench_);
  gbench_->require_free();
}

// The tasks of a job array may all have been given one name.
void RunFiles::give_way_if_taken(const std::function<void()>& action) {
  try {
    action();
  } catch (const InUse&) {
    if (!may_share_name_ || shard_in(settings_.out) == settings_.shard) throw;
    name_files(numbered(settings_.out, settings_.shard));
    action();
  }
}

void RunFiles::start(const Results& results, bool is_resumed) {
  if (!results_) {
    const fs::path path = default_path_of(results);
    // No later run has the same name, so each clears up after all the others.
    remove_abandoned_drafts(path.parent_path(), [](const auto&, const fs::path& target) {
      return target.extension() == ".json";
    });
    name_files(path);
  }
  if (is_resumed) results_->continue_reserved();
  results_->prepare();
  if (gbench_) gbench_->prepare();
  save_progress(results);
  started_ = true;
}

void RunFiles::checkpoint(const Results& results) {
  if (budget_.is_due(std::chrono::steady_clock::now())) save_progress(results);
}

void RunFiles::save_progress(const Results& results) {
  if (results_->is_stream()) return;
  const auto began = std::chrono::steady_clock::now();
  try {
    give_way_if_taken([&] { results_->write(render_json(results)); });
  } catch (const Error& error) {
    if (!started_ && error.code == ExitCode::bad_input) throw;
    if (!std::exchange(failed_before_, true))
      notice("{}; the file keeps what it had, and the run goes on", error.what());
  }
  budget_.record(results.rows.size(), began, std::chrono::steady_clock::now());
}

bool RunFiles::save(const Results& results) {
  const std::string text = render_json(results);
  const bool saved = succeeds([&] { give_way_if_taken([&] { save_file(*results_, text); }); });
  if (!saved) rescue(text, default_path_of(results), inputs_);
  const bool gbench_saved = !gbench_ || succeeds([&] {
    gbench_->write(render_gbench(results));
    gbench_->release();
  });
  return saved && gbench_saved;
}

bool RunFiles::takes_standard_output() const {
  return (results_ && results_->is_standard_output()) || (gbench_ && gbench_->is_standard_output());
}

}  // namespace study
