// The temporary file, NAME.PID.tmp, that becomes NAME once it is whole.
//
// A writer locks its draft, and keeps the lock after the renaming. So a locked file is in use and
// an unlocked draft was left by a killed process, and no lock file is needed for either.
#pragma once

#include <filesystem>
#include <functional>
#include <string_view>

#include "bench/base/descriptor.hpp"

namespace study {

// False if another holds the lock. A file system without locks refuses nobody.
bool try_lock(const Descriptor& file);
// Closing is not enough, since a child process may share the descriptor.
void unlock(const Descriptor& file);
bool is_locked(const std::filesystem::path& path);

// Its members throw std::system_error.
class Draft {
 public:
  // Takes the mode of the target if that exists, and its owner and group where allowed.
  Draft(std::filesystem::path target, std::string_view content);
  ~Draft();
  Draft(const Draft&) = delete;
  Draft& operator=(const Draft&) = delete;

  // False if the target exists after all.
  bool create_target() const;
  void replace_target() const;

  Descriptor take_lock() { return std::move(file_); }

 private:
  std::filesystem::path target_;
  std::filesystem::path path_;
  Descriptor file_;
};

// Removes the unlocked drafts in the folder that pass the test.
void remove_abandoned_drafts(
    const std::filesystem::path& folder,
    const std::function<bool(const std::filesystem::path& draft,
                             const std::filesystem::path& target)>& is_wanted);

}  // namespace study
