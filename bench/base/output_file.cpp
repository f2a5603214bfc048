#include "bench/base/output_file.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <algorithm>
#include <system_error>

#include "bench/base/draft.hpp"
#include "bench/base/progress.hpp"
#include "bench/base/text.hpp"

namespace study {
namespace {

namespace fs = std::filesystem;

std::error_code last_error() { return {errno, std::generic_category()}; }

bool is_within(const fs::path& path, const fs::path& folder) {
  return std::mismatch(folder.begin(), folder.end(), path.begin(), path.end()).first ==
         folder.end();
}

bool is_taken(const fs::path& path) { return fs::exists(fs::symlink_status(path)); }

// NAME.~1~, NAME.~2~ and so on, as cp --backup numbers them.
fs::path next_numbered_backup(const fs::path& path) {
  for (int number = 1;; ++number) {
    fs::path backup = fmt::format("{}.~{}~", path.string(), number);
    if (!is_taken(backup)) return backup;
  }
}

}  // namespace

OutputFile::OutputFile(std::string option, fs::path name, std::vector<std::string> inputs,
                       IsDisposable is_disposable)
    : option_(std::move(option)),
      name_(std::move(name)),
      inputs_(std::move(inputs)),
      is_disposable_(std::move(is_disposable)),
      to_(destination_of(name_)),
      is_stream_(to_.is_stream()) {
  std::error_code error;
  const auto status = fs::status(path(), error);
  if (fs::is_directory(status) || !path().has_filename())
    refuse_writing(std::make_error_code(std::errc::is_a_directory));
  if (!fs::status_known(status)) refuse_writing(error);
  for (const auto& input : inputs_) {
    if (!fs::is_regular_file(status) || !same_file(path(), input)) continue;
    throw BadInput("{} would {} the input {}; nothing was written", option_,
                   is_stream_ ? "write into" : "replace", input);
  }
  if (to_.descriptor) {
    if ((fcntl(*to_.descriptor, F_GETFL) & O_ACCMODE) == O_RDONLY)
      refuse_writing(std::make_error_code(std::errc::bad_file_descriptor));
  } else if (fs::exists(status) && access(path().c_str(), W_OK) != 0) {
    refuse_writing(last_error());
  }
}

void OutputFile::refuse_writing(const std::error_code& cause) const {
  throw BadInput("{}: cannot write '{}': {}", option_, name_.string(), cause.message());
}

void OutputFile::refuse_as_in_use() const {
  throw InUse(
      "{}: another study process is writing '{}'; wait until it ends, or choose another name",
      option_, name_.string());
}

bool OutputFile::is_input(const fs::path& path) const {
  return std::any_of(inputs_.begin(), inputs_.end(),
                     [&](const std::string& input) { return same_file(path, input); });
}

bool OutputFile::is_standard_output() const {
  // /dev/null and a terminal can take any number of outputs.
  std::error_code ignored;
  return to_.descriptor == STDOUT_FILENO || (is_stream_ && same_file(STDOUT_FILENO, path()) &&
                                             !fs::is_character_file(path(), ignored));
}

void OutputFile::require_apart_from(const OutputFile& other) const {
  const std::string both = fmt::format("{} and {}", option_, other.option_);
  std::error_code ignored;
  const bool are_one = path() == other.path() || same_file(path(), other.path());
  if (are_one && (to_.descriptor || !fs::is_character_file(path(), ignored)))
    throw BadInput("{} name the same file, {}", both, name_.string());
  if (!are_one && (is_within(path(), other.path()) || is_within(other.path(), path())))
    throw BadInput("{} need one name to be both a file and a folder", both);
}

void OutputFile::require_free() const {
  if (!is_stream_ && is_locked(path())) refuse_as_in_use();
}

void OutputFile::prepare() {
  if (is_stream_ || prepared_) return;
  try {
    fs::create_directories(path().parent_path());
    remove_abandoned_drafts(path().parent_path(), [&](const auto& draft, const auto& target) {
      return target == path() && !is_input(draft);
    });
    const Draft probe(path(), "");
  } catch (const std::system_error& error) {
    // A full disk is no fault of the path, and may have room when the work is done.
    if (error.code() != std::errc::no_space_on_device) refuse_writing(error.code());
  }
  prepared_ = true;
}

void OutputFile::hold(Descriptor file) {
  unlock(reserved_);
  reserved_ = std::move(file);
}

void OutputFile::reserve() {
  // Until the file that is locked is still the one with this name.
  while (!is_stream_ && !same_file(reserved_.get(), path())) {
    needs_no_backup_ = false;
    release();
    Descriptor file(open(path().c_str(), O_WRONLY | O_CLOEXEC | O_NONBLOCK));
    if (!file && (errno == ENOENT || errno == ENOTDIR)) return;
    if (!file) refuse_writing(last_error());
    if (!try_lock(file)) refuse_as_in_use();
    hold(std::move(file));
  }
}

void OutputFile::write(const std::string& content) {
  prepare();
  for (int attempts_left = 3;;) {
    try {
      return is_stream_ ? append_to_stream(content) : replace(content);
    } catch (const std::system_error& error) {
      // Another process may have taken the draft for an abandoned one before it was locked.
      if (error.code() == std::errc::no_such_file_or_directory && --attempts_left > 0) continue;
      throw Error(ExitCode::failed, "writing '{}' failed: {}", name_.string(),
                  error.code().message());
    }
  }
}

void OutputFile::append_to_stream(const std::string& content) const {
  // Opening /dev/stdout afresh would lose the shell's place in a log.
  const Descriptor stream(to_.descriptor ? fcntl(*to_.descriptor, F_DUPFD_CLOEXEC, 0)
                                         : open(path().c_str(), O_WRONLY | O_APPEND | O_CLOEXEC));
  if (!stream || !write_all(stream.get(), content)) throw std::system_error(last_error());
}

void OutputFile::replace(const std::string& content) {
  reserve();
  Draft draft(path(), content);
  if (reserved_ || !draft.create_target()) {
    reserve();
    if (is_worth_keeping(content)) keep_old_file();
    // One backup is enough, however often the replacing fails.
    needs_no_backup_ = true;
    draft.replace_target();
  }
  hold(draft.take_lock());
  needs_no_backup_ = true;
}

bool OutputFile::is_worth_keeping(const std::string& content) const {
  if (needs_no_backup_) return false;
  const auto size = fs::file_size(path());
  if (size == 0) return false;
  if (size == content.size() && access(path().c_str(), R_OK) == 0 && read_file(path()) == content)
    return false;
  return !is_disposable_ || !is_disposable_(path());
}

void OutputFile::withdraw() {
  if (!same_file(reserved_.get(), path())) return;
  std::error_code error;
  kept_.empty() ? static_cast<void>(fs::remove(path(), error)) : fs::rename(kept_, path(), error);
  if (!kept_.empty() && !error) notice("put the earlier {} back", name_.string());
  release();
}

void OutputFile::keep_old_file() {
  fs::path backup = path().string() + "~";
  const auto shown = [this](const fs::path& path) {
    return (name_.is_absolute() ? path : path.lexically_proximate(fs::current_path())).string();
  };
  std::string also;
  if (is_input(backup)) {
    backup = next_numbered_backup(path());
  } else if (is_taken(backup)) {
    const fs::path older = next_numbered_backup(path());
    fs::rename(backup, older);
    also = fmt::format(", and the one before it as {}", shown(older));
  }
  // A link, where the file system has them, never leaves the name free for another run to take.
  if (link(path().c_str(), backup.c_str()) != 0) fs::rename(path(), backup);
  kept_ = backup;
  notice("kept the earlier {} as {}{}", name_.string(), shown(backup), also);
}

}  // namespace study
