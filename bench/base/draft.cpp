#include "bench/base/draft.hpp"

#include <fcntl.h>
#include <sys/stat.h>

#include <system_error>

#include "bench/base/text.hpp"

namespace study {
namespace {

namespace fs = std::filesystem;

[[noreturn]] void throw_system_error(int code) {
  throw std::system_error(code, std::generic_category());
}

// Not flock(), which some cluster file systems keep to one node, and which a job script may
// itself hold on the file.
struct flock whole_file(short type) {
  struct flock range = {};
  range.l_type = type;
  return range;
}

bool is_draft_name(const fs::path& path) {
  const std::string number = path.stem().extension();
  return path.extension() == ".tmp" && number.size() > 1 &&
         number.find_first_not_of("0123456789", 1) == std::string::npos;
}

// Only root may give a file away, and some file systems have no modes, so these may fail.
void copy_access(const struct stat& from, const Descriptor& to) {
  if (fchown(to.get(), from.st_uid, from.st_gid) != 0) {
    [[maybe_unused]] const int ignored = fchown(to.get(), -1, from.st_gid);
  }
  fchmod(to.get(), from.st_mode & ALLPERMS);
}

}  // namespace

bool try_lock(const Descriptor& file) {
  auto range = whole_file(F_WRLCK);
  return fcntl(file.get(), F_OFD_SETLK, &range) == 0 || (errno != EAGAIN && errno != EACCES);
}

void unlock(const Descriptor& file) {
  auto range = whole_file(F_UNLCK);
  if (file) fcntl(file.get(), F_OFD_SETLK, &range);
}

bool is_locked(const fs::path& path) {
  const Descriptor file(open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK));
  auto range = whole_file(F_WRLCK);
  return file && fcntl(file.get(), F_OFD_GETLK, &range) == 0 && range.l_type != F_UNLCK;
}

Draft::Draft(fs::path target, std::string_view content) : target_(std::move(target)) {
  struct stat old = {};
  const bool replaces = stat(target_.c_str(), &old) == 0;
  // Processes on two nodes may have one number.
  for (long number = getpid(); !file_; ++number) {
    path_ = fmt::format("{}.{}.tmp", target_.string(), number);
    const int opened =
        open(path_.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, replaces ? 0600 : 0666);
    if (opened < 0 && errno != EEXIST) throw_system_error(errno);
    file_ = Descriptor(opened);
  }
  try_lock(file_);
  if (replaces) copy_access(old, file_);
  if (content.empty() || (write_all(file_.get(), content) && fsync(file_.get()) == 0)) return;
  const int cause = errno;
  unlink(path_.c_str());
  throw_system_error(cause);
}

Draft::~Draft() { unlink(path_.c_str()); }

bool Draft::create_target() const {
  // Of two processes that both found no file, link() lets only one succeed.
  if (link(path_.c_str(), target_.c_str()) == 0) return true;
  if (errno == EEXIST) return false;
  replace_target();  // the file system has no hard links
  return true;
}

void Draft::replace_target() const { fs::rename(path_, target_); }

void remove_abandoned_drafts(
    const fs::path& folder,
    const std::function<bool(const fs::path& draft, const fs::path& target)>& is_wanted) {
  std::error_code ignored;
  for (fs::directory_iterator at(folder, ignored), end; at != end; at.increment(ignored)) {
    const fs::path& path = at->path();
    if (is_draft_name(path) && is_wanted(path, folder / path.stem().stem()) && !is_locked(path))
      unlink(path.c_str());
  }
}

}  // namespace study
