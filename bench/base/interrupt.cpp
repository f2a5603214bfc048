#include "bench/base/interrupt.hpp"

#include <unistd.h>

#include <atomic>
#include <csignal>
#include <ctime>
#include <initializer_list>

namespace study {
namespace {

std::atomic<int> received{0};
std::atomic<std::time_t> received_at{0};

void on_signal(int signal) {
  const std::time_t now = std::time(nullptr);
  if (received == 0) {
    received_at = now;
    received = signal;
  } else if (now - received_at > 1) {
    // The user insists. Launchers repeat a signal at once, which must not count.
    _exit(128 + signal);
  }
}

}  // namespace

void catch_interrupts() {
  struct sigaction action = {};
  action.sa_handler = on_signal;
  action.sa_flags = SA_RESTART;
  for (const int signal : {SIGINT, SIGTERM}) sigaction(signal, &action, nullptr);
  // A closed pipe or a size limit should fail one write, not end the run unsaved.
  for (const int signal : {SIGPIPE, SIGXFSZ}) static_cast<void>(std::signal(signal, SIG_IGN));
}

int interrupting_signal() { return received; }

void throw_if_interrupted() {
  if (received != 0) throw Interrupted{};
}

}  // namespace study
