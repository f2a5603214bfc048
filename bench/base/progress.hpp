#pragma once

#include <fmt/core.h>

#include <chrono>
#include <string>

namespace study {

// One line on standard error.
void notice(const std::string& message);
template <class First, class... Rest>
void notice(fmt::format_string<const First&, const Rest&...> format, const First& first,
            const Rest&... rest) {
  notice(fmt::format(format, first, rest...));
}

// For a child process, whose own standard error is a pipe. Progress follows too.
void send_notices_to(int descriptor);

// On a terminal, a bar with the time left. In a pipe, one plain line for each stage.
class Progress {
 public:
  Progress();
  ~Progress();
  Progress(const Progress&) = delete;
  Progress& operator=(const Progress&) = delete;

  // A stage is the next `fraction` of the whole run.
  void begin_stage(const std::string& name, double fraction);
  void update(double fraction_of_stage);

 private:
  using Clock = std::chrono::steady_clock;

  bool on_terminal_;
  std::string stage_;
  double done_ = 0;
  double stage_fraction_ = 0;
  Clock::time_point started_ = Clock::now();
  Clock::time_point drawn_;
};

}  // namespace study
