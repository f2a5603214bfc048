#include "bench/measure/locks.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>

#include <chrono>
#include <cstdlib>
#include <thread>

#include "bench/base/interrupt.hpp"
#include "bench/base/progress.hpp"

namespace study {
namespace {

Descriptor open_lock(const std::filesystem::path& path) {
  constexpr int flags = O_RDWR | O_CLOEXEC | O_NOFOLLOW | O_NONBLOCK;
  // In a sticky folder, O_CREAT is refused on another user's file.
  Descriptor file(open(path.c_str(), flags));
  if (file) return file;
  file = Descriptor(open(path.c_str(), flags | O_CREAT, 0666));
  if (file) fchmod(file.get(), 0666);
  return file;
}

// Polls, so that a signal can end the wait. False if it did, or if there is no lock to be had.
bool lock_alone(const Descriptor& file, const std::function<void()>& on_wait) {
  while (flock(file.get(), LOCK_EX | LOCK_NB) != 0) {
    if (errno != EWOULDBLOCK || interrupting_signal() != 0) return false;
    on_wait();
    std::this_thread::sleep_for(std::chrono::milliseconds(20));
  }
  return true;
}

// Not TMPDIR, which a scheduler sets apart for each job.
std::filesystem::path lock_folder() {
  const char* chosen = std::getenv("STUDY_LOCK_DIR");
  return chosen != nullptr ? chosen : "/tmp";
}

// Those of jobs that were killed, whose plans may never be run again.
void remove_unheld_rank_locks(const std::filesystem::path& folder) {
  std::error_code ignored;
  for (std::filesystem::directory_iterator at(folder, ignored), end; at != end;
       at.increment(ignored)) {
    const std::filesystem::path& path = at->path();
    if (!path.filename().string().starts_with(".study-") || path.extension() != ".lock") continue;
    const Descriptor file(open(path.c_str(), O_RDWR | O_CLOEXEC | O_NOFOLLOW | O_NONBLOCK));
    if (flock(file.get(), LOCK_EX | LOCK_NB) == 0) unlink(path.c_str());
  }
}

}  // namespace

DeviceTurns::DeviceTurns(const std::string& id, std::string name)
    : name_(std::move(name)), file_(open_lock(lock_folder() / ("study-" + id + ".lock"))) {}

void DeviceTurns::take(const std::function<void()>& action) {
  const bool locked = lock_alone(file_, [this] {
    warn_once("another study process is timing on " + name_ + ", so this one waits for its turn");
  });
  throw_if_interrupted();
  if (!locked) {
    warn_once("no file can be locked in " + lock_folder().string() + " (STUDY_LOCK_DIR), so " +
              "another study process could time on " + name_ + " at once, unnoticed");
  }
  try {
    action();
  } catch (...) {
    flock(file_.get(), LOCK_UN);
    throw;
  }
  flock(file_.get(), LOCK_UN);
}

void DeviceTurns::warn_once(const std::string& message) {
  if (!std::exchange(warned_, true)) notice("warning: " + message);
}

RankAtWork::RankAtWork(std::filesystem::path lock_file)
    : path_(std::move(lock_file)), file_(open_lock(path_)) {
  flock(file_.get(), LOCK_SH);
}

void RankAtWork::finish(bool wait_for_others) {
  flock(file_.get(), LOCK_UN);
  const bool is_last =
      wait_for_others ? lock_alone(file_, [] {}) : flock(file_.get(), LOCK_EX | LOCK_NB) == 0;
  std::error_code ignored;
  if (is_last || errno != EWOULDBLOCK) std::filesystem::remove(path_, ignored);
  if (is_last) remove_unheld_rank_locks(path_.parent_path());
  flock(file_.get(), LOCK_UN);
}

}  // namespace study
