#include "bench/measure/locks.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>

#include <chrono>
#include <cstdlib>
#include <memory>
#include <thread>

#include "bench/base/interrupt.hpp"
#include "bench/base/progress.hpp"
#include "bench/base/text.hpp"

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
bool wait_for_lock(const Descriptor& file, const std::function<void()>& on_wait) {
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

// A job that was killed leaves its lock file behind, and no later job may use that name again.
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

// `device` is its name, for messages.
void take_turn(const Descriptor& file, const std::string& device, bool& warned,
               const Work& action) {
  const auto warn_once = [&](const std::string& message) {
    if (!std::exchange(warned, true)) notice("warning: {}", message);
  };
  const bool locked = wait_for_lock(file, [&] {
    warn_once(fmt::format("another study process is timing on {}, so this one waits for its turn",
                          device));
  });
  throw_if_interrupted();
  if (!locked) {
    warn_once(
        fmt::format("no file can be locked in {} (STUDY_LOCK_DIR), so another study process could "
                    "time on {} at once, unnoticed",
                    lock_folder().string(), device));
  }
  const auto unlock = [](const Descriptor* held) { flock(held->get(), LOCK_UN); };
  const std::unique_ptr<const Descriptor, decltype(unlock)> turn(&file, unlock);
  action();
}

}  // namespace

// Processes take turns on a GPU. On a CPU only the ranks of one job do, since a lock between
// separate runs would not keep the node's other programs away.
std::function<void(const Work&)> turns_on(const Platform& platform, const Settings& settings) {
  const bool on_gpu = platform.backend == Backend::cuda;
  if (settings.verify_only || (!on_gpu && settings.shard.count == 1))
    return [](const Work& action) { action(); };
  const auto file = std::make_shared<Descriptor>(open_lock(
      lock_folder() / fmt::format("study-{}.lock", on_gpu ? platform.main().info().id : "cpu")));
  return [file, device = platform.main_name(), warned = false](const Work& action) mutable {
    take_turn(*file, device, warned, action);
  };
}

RankAtWork::RankAtWork(std::filesystem::path lock_file)
    : path_(std::move(lock_file)), file_(open_lock(path_)) {
  flock(file_.get(), LOCK_SH);
}

void RankAtWork::finish(bool wait_for_others) {
  flock(file_.get(), LOCK_UN);
  const bool is_last =
      wait_for_others ? wait_for_lock(file_, [] {}) : flock(file_.get(), LOCK_EX | LOCK_NB) == 0;
  std::error_code ignored;
  if (is_last || errno != EWOULDBLOCK) std::filesystem::remove(path_, ignored);
  if (is_last) remove_unheld_rank_locks(path_.parent_path());
  flock(file_.get(), LOCK_UN);
}

}  // namespace study
