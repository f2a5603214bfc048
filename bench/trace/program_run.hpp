// Runs a user's program once, as a shell would, and times it.
#pragma once

#include <unistd.h>

#include <csignal>
#include <functional>
#include <map>
#include <string>

#include "bench/base/names.hpp"

namespace study {

using Variables = std::map<std::string, std::string>;

struct Invocation {
  Names words;
  Variables variables{};  // beyond this process's own
  int input = STDIN_FILENO;
  int output = STDOUT_FILENO;
  int errors = STDERR_FILENO;
  // Called five times a second while the program runs. Once it says no, the program is told to end.
  std::function<bool()> watch{};
};

struct Ended {
  int wait_status = 0;
  double wall_us = 0;
  int interruption = 0;  // the signal, such as Ctrl-C, that asked `study` itself to stop

  int exit() const;  // as a shell gives it
  bool is_a_time() const { return wait_status == 0 && interruption == 0; }
};

// While one exists, Ctrl-C and its kin wait for run(), so that what was collected is always saved.
class ProgramRunner {
 public:
  ProgramRunner();
  ~ProgramRunner();
  ProgramRunner(const ProgramRunner&) = delete;
  ProgramRunner& operator=(const ProgramRunner&) = delete;

  // Throws BadInput if the program cannot be started.
  Ended run(const Invocation& invocation) const;
  // With all that it printed, in the place of its output and errors.
  std::pair<Ended, std::string> output_of(Invocation invocation) const;

 private:
  pid_t start(const Invocation& invocation) const;

  sigset_t awaited_{};
  sigset_t earlier_mask_{};
};

}  // namespace study
