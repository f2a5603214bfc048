#include "bench/trace/program_run.hpp"

#include <spawn.h>
#include <sys/mman.h>
#include <sys/wait.h>

#include <cstring>
#include <filesystem>

#include "bench/base/descriptor.hpp"
#include "bench/base/error.hpp"
#include "bench/base/paths.hpp"
#include "bench/base/processors.hpp"
#include "bench/base/stopwatch.hpp"

namespace study {
namespace {

// A child would inherit this program's binding, and run all its threads in one place.
void undo_openmp_binding() {
  const cpu_set_t all = given_processors();
  sched_setaffinity(0, sizeof all, &all);
}

Names environment_with(const Variables& variables) {
  Names entries;
  for (char** entry = environ; *entry != nullptr; ++entry) {
    if (!variables.contains(std::string(*entry, std::strcspn(*entry, "="))))
      entries.emplace_back(*entry);
  }
  for (const auto& [name, value] : variables) entries.push_back(fmt::format("{}={}", name, value));
  return entries;
}

std::vector<char*> pointers_to(Names& texts) {
  std::vector<char*> pointers;
  for (std::string& text : texts) pointers.push_back(text.data());
  pointers.push_back(nullptr);
  return pointers;
}

[[noreturn]] void refuse_program(const std::string& program, int error) {
  std::error_code ignored;
  if (error == ENOENT && std::filesystem::exists(program, ignored)) {
    if (program.find('/') == std::string::npos)
      throw BadInput("'{0}' is not on PATH; write ./{0} for the one in this folder", program);
    throw BadInput("cannot run '{}': the interpreter or loader that it names is missing", program);
  }
  if (error == ENOENT) throw BadInput("the program '{}' was not found", program);
  if (error == ENOEXEC)
    throw BadInput("cannot run '{}': it is no program for this machine, or a script without #!",
                   program);
  throw BadInput("cannot run '{}': {}", program, std::strerror(error));
}

}  // namespace

int Ended::exit() const {
  return WIFSIGNALED(wait_status) ? 128 + WTERMSIG(wait_status) : WEXITSTATUS(wait_status);
}

ProgramRunner::ProgramRunner() {
  undo_openmp_binding();
  // Where it is ignored, a child leaves no status.
  static_cast<void>(std::signal(SIGCHLD, SIG_DFL));
  sigemptyset(&awaited_);
  for (const int signal : {SIGCHLD, SIGINT, SIGTERM, SIGHUP, SIGUSR1, SIGUSR2}) {
    struct sigaction action = {};
    sigaction(signal, nullptr, &action);
    if (action.sa_handler != SIG_IGN) sigaddset(&awaited_, signal);
  }
  pthread_sigmask(SIG_BLOCK, &awaited_, &earlier_mask_);
}

ProgramRunner::~ProgramRunner() {
  // Launchers repeat a signal, which has had its effect by now.
  const timespec no_wait{};
  while (sigtimedwait(&awaited_, nullptr, &no_wait) > 0) {
  }
  pthread_sigmask(SIG_SETMASK, &earlier_mask_, nullptr);
}

pid_t ProgramRunner::start(const Invocation& invocation) const {
  posix_spawn_file_actions_t files;
  posix_spawn_file_actions_init(&files);
  for (const auto& [given, usual] : {std::pair{invocation.input, STDIN_FILENO},
                                     {invocation.output, STDOUT_FILENO},
                                     {invocation.errors, STDERR_FILENO}}) {
    if (given != usual) posix_spawn_file_actions_adddup2(&files, given, usual);
  }
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setsigmask(&attributes, &earlier_mask_);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGMASK);
  Names words = invocation.words;
  Names environment = environment_with(invocation.variables);
  pid_t child = 0;
  const int error = posix_spawnp(&child, words.front().c_str(), &files, &attributes,
                                 pointers_to(words).data(), pointers_to(environment).data());
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&files);
  if (error != 0) refuse_program(words.front(), error);
  return child;
}

Ended ProgramRunner::run(const Invocation& invocation) const {
  Ended ended;
  auto watch = invocation.watch;
  ended.wall_us = wall_time_us([&] {
    const pid_t child = start(invocation);
    for (siginfo_t sent{}; waitpid(child, &ended.wait_status, WNOHANG) == 0;) {
      if (watch && !watch()) {
        kill(child, SIGTERM);
        watch = nullptr;
      }
      const timespec pause{.tv_sec = 0, .tv_nsec = 200'000'000};
      const int signal = sigtimedwait(&awaited_, &sent, watch ? &pause : nullptr);
      if (signal <= 0 || signal == SIGCHLD) continue;
      // Schedulers warn a job with these two, and do not stop it.
      if (signal != SIGUSR1 && signal != SIGUSR2) ended.interruption = signal;
      // A terminal's signal has reached the program already.
      if (sent.si_code != SI_KERNEL) kill(child, signal);
    }
  });
  return ended;
}

std::pair<Ended, std::string> ProgramRunner::output_of(Invocation invocation) const {
  const Descriptor output(memfd_create("output", MFD_CLOEXEC));
  invocation.output = invocation.errors = output.get();
  const Ended ended = run(invocation);
  return {ended, read_file(fmt::format("/proc/self/fd/{}", output.get()))};
}

}  // namespace study
