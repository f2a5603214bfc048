// How study processes keep out of each other's way. The kernel frees a lock however its holder
// ends.
#pragma once

#include <filesystem>
#include <functional>
#include <string>

#include "bench/base/descriptor.hpp"

namespace study {

// The right to time on one device of this node, which goes to one process at a time.
class DeviceTurns {
 public:
  // `id` tells the device from the node's others; `name` is for messages.
  DeviceTurns(const std::string& id, std::string name);

  // Runs the action once no other process has the turn, and warns the first time that it must wait.
  void take(const std::function<void()>& action);

 private:
  void warn_once(const std::string& message);

  std::string name_;
  Descriptor file_;
  bool warned_ = false;
};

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
