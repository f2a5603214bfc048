#pragma once

#include <chrono>
#include <string>

namespace study {

// One line on standard error.
void notice(const std::string& message);

// For a child process, whose own standard error is a pipe. Progress follows too.
void send_notices_to(int descriptor);

// On a terminal, a bar with the time left. In a pipe, one plain line for each stage.
class Progress {
 public:
  Progress();
  ~Progress();
  Progress(const Progress&) = delete;
  Progress& operator=(const Progress&) = delete;

  // A stage is the next `share` of the whole run.
  void begin_stage(const std::string& name, double share);
  void update(double fraction_of_stage);

 private:
  using Clock = std::chrono::steady_clock;

  bool on_terminal_;
  std::string stage_;
  double done_ = 0;
  double share_ = 0;
  Clock::time_point started_ = Clock::now();
  Clock::time_point drawn_;
};

}  // namespace study
