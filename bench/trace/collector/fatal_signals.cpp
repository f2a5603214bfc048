#include "bench/trace/collector/fatal_signals.hpp"

#include <poll.h>
#include <semaphore.h>
#include <unistd.h>

#include <array>
#include <atomic>
#include <cerrno>
#include <csignal>
#include <utility>

namespace study {
namespace {

// The dying thread may hold a lock that saving needs.
constexpr int longest_wait_ms = 2000;

std::array<struct sigaction, NSIG> earlier_actions;
sem_t caught;
std::atomic<int> saves = 0;
pid_t collecting_process = 0;

void on_signal(int signal, siginfo_t* cause, void* /*context*/) {
  const int earlier_error = errno;
  if (getpid() == collecting_process) {
    const int before = saves;
    sem_post(&caught);
    for (int waited = 0; saves == before && waited < longest_wait_ms; ++waited) poll(nullptr, 0, 1);
  }
  // A handler that the program set later may have called this one, and then decides for itself.
  struct sigaction current = {};
  sigaction(signal, nullptr, &current);
  if (current.sa_sigaction == on_signal) {
    sigaction(signal, &earlier_actions[signal], nullptr);
    // A fault happens again by itself, with its address for a debugger.
    const bool is_fault =
        signal == SIGSEGV || signal == SIGBUS || signal == SIGFPE || signal == SIGILL;
    if (!is_fault || cause->si_code <= 0) static_cast<void>(raise(signal));
  }
  errno = earlier_error;
}

}  // namespace

void catch_fatal_signals() {
  sem_init(&caught, 0, 0);
  const bool has_inherited_handlers = std::exchange(collecting_process, getpid()) != 0;
  if (has_inherited_handlers) return;
  for (const int signal : {SIGINT, SIGTERM, SIGHUP, SIGABRT, SIGSEGV, SIGBUS, SIGFPE, SIGILL}) {
    struct sigaction& earlier = earlier_actions[signal];
    sigaction(signal, nullptr, &earlier);
    if (earlier.sa_handler == SIG_IGN) continue;
    struct sigaction action = {};
    action.sa_sigaction = on_signal;
    action.sa_flags = SA_SIGINFO | SA_ONSTACK | (earlier.sa_flags & SA_RESTART);
    sigaction(signal, &action, nullptr);
  }
}

bool wait_for_fatal_signal(std::chrono::nanoseconds longest) {
  const auto until = std::chrono::system_clock::now().time_since_epoch() + longest;
  const auto seconds = std::chrono::floor<std::chrono::seconds>(until);
  const timespec deadline{seconds.count(), (until - seconds).count()};
  return sem_timedwait(&caught, &deadline) == 0;
}

void let_fatal_signal_proceed() { ++saves; }

}  // namespace study
