// How study processes keep out of each other's way. The kernel frees a lock however its holder
// ends.
#pragma once

#include <filesystem>
#include <functional>

#include "bench/base/descriptor.hpp"
#include "bench/measure/platform.hpp"

namespace study {

// The right to time on one device of this node goes to one process at a time. This returns what
// runs an action once no other process has the turn, and warns the first time that it must wait.
std::function<void(const Work&)> turns_on(const Platform& platform, const Settings& settings);

// mpirun kills every rank as soon as one exits with a failure. So each holds this while it works,
// and one that is about to fail waits until the others have saved their results.
class RankAtWork {
 public:
  explicit RankAtWork(std::filesystem::path lock_file);
  void finish(bool wait_for_others);

 private:
  std::filesystem::path path_;
  Descriptor file_;
};

}  // namespace study
