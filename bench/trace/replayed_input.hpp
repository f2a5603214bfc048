// Gives every one of many runs the same standard input.
#pragma once

#include <sys/types.h>

#include <functional>
#include <stop_token>
#include <string>

#include "bench/base/descriptor.hpp"

namespace study {

// A file is wound back. A pipe is read only while a run goes on, since it may never end, and what
// came through it is kept for the later runs. From a terminal a run gets nothing.
class ReplayedInput {
 public:
  ReplayedInput();

  // Calls `run` with the descriptor that the program is to read.
  void serve(const std::function<void(int input)>& run);

 private:
  void feed(const std::stop_token& stop, Descriptor pipe);

  off_t file_start_;  // negative for anything but a file
  std::string kept_;
  bool has_ended_;
};

}  // namespace study
