#include "bench/base/child.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/wait.h>

#include <array>
#include <chrono>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <system_error>

#include "bench/base/descriptor.hpp"
#include "bench/base/ending.hpp"
#include "bench/base/error.hpp"
#include "bench/base/heartbeat.hpp"
#include "bench/base/interrupt.hpp"
#include "bench/base/progress.hpp"
#include "bench/base/text.hpp"

namespace study {
namespace {

// A frame is one of these, the length of its text, and the text. An error's text starts with its
// exit code.
enum class Frame : char { message = 'M', error = 'E', fault = 'F', done = 'D' };

constexpr std::size_t length_digits = 20;

int link_to_parent = -1;

void send_frame(Frame kind, const std::string& text) {
  char reply = 0;
  if (!write_all(link_to_parent, fmt::format("{}{:0{}}{}", static_cast<char>(kind), text.size(),
                                             length_digits, text)) ||
      read(link_to_parent, &reply, 1) != 1)
    std::_Exit(1);
}

[[noreturn]] void be_child(const std::function<void(const Send&)>& body, pid_t parent, int link,
                           int output) {
  // An orphan would keep the GPU.
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  if (getppid() != parent) std::_Exit(1);
  link_to_parent = link;
  send_notices_to(fcntl(STDERR_FILENO, F_DUPFD_CLOEXEC, 0));
  dup2(output, STDOUT_FILENO);
  dup2(output, STDERR_FILENO);
  // Or a crash would take a variant's last lines with it.
  static_cast<void>(std::setvbuf(stdout, nullptr, _IOLBF, BUFSIZ));
  const auto send_error = [](ExitCode code, const char* message) {
    send_frame(Frame::error, fmt::format("{}{}", static_cast<int>(code), message));
  };
  try {
    body([](const std::string& message) { send_frame(Frame::message, message); });
    send_frame(Frame::done, "");
  } catch (const Error& error) {
    send_error(error.code, error.what());
  } catch (const std::exception& error) {
    send_error(ExitCode::failed, error.what());
  } catch (const Interrupted&) {
    send_frame(Frame::done, "");
  } catch (...) {
    abandon_child("it threw something that is not a std::exception");
  }
  // Not _Exit: profilers write their files from exit handlers.
  std::exit(0);
}

// Appends what can be read without waiting, and closes the descriptor at its end.
void drain(Descriptor& from, std::string& into) {
  std::array<char, 1 << 16> chunk{};
  pollfd waiting{from.get(), POLLIN, 0};
  // Bounded, so that a variant that prints without end still meets its timeout.
  for (int reads = 0; reads < 32 && from && poll(&waiting, 1, 0) > 0; ++reads) {
    const auto count = read(from.get(), chunk.data(), chunk.size());
    if (count > 0) into.append(chunk.data(), count);
    if (count == 0 || (count < 0 && errno != EINTR)) from = Descriptor();
  }
}

class Watcher {
 public:
  Watcher(pid_t child, Descriptor link, Descriptor output, double timeout_seconds)
      : child_(child),
        link_(std::move(link)),
        output_(std::move(output)),
        timeout_(timeout_seconds) {}
  Watcher(const Watcher&) = delete;
  Watcher& operator=(const Watcher&) = delete;

  ~Watcher() {
    if (ended_) return;
    kill(child_, SIGKILL);
    waitpid(child_, nullptr, 0);
  }

  std::optional<std::string> watch(const Send& on_message) {
    int status = 0;
    while (!ended_) {
      std::array<pollfd, 2> sources{{{link_.get(), POLLIN, 0}, {output_.get(), POLLIN, 0}}};
      poll(sources.data(), sources.size(), link_ ? 100 : 2);
      ended_ = waitpid(child_, &status, WNOHANG) != 0;
      enforce_limits();
      relay_output();
      read_frames(on_message);
    }
    if (done_) return std::nullopt;
    // If the whole job is being killed, this process is next, and should blame no variant first.
    const bool killed_from_outside =
        WIFSIGNALED(status) && WTERMSIG(status) == SIGKILL && cause_.empty() && stopping_ == 0;
    if (killed_from_outside) sleep(1);
    const std::string words = last_words(printed_);
    return (cause_.empty() ? describe_ending(status) : cause_) +
           (words.empty() ? "" : ": " + words);
  }

 private:
  void relay_output() {
    std::string text;
    drain(output_, text);
    write_all(STDERR_FILENO, text);
    // After the read, so that words are never dropped for a beat that came before them.
    has_moved_on();
    constexpr std::size_t kept = 1 << 16;
    printed_ += text;
    if (printed_.size() > kept) printed_.erase(0, printed_.size() - kept);
  }

  bool has_moved_on() {
    const auto beats = heartbeat().beats.load();
    if (std::exchange(beats_, beats) == beats) return false;
    running_ = in_problem_ = stalled_ = 0;
    printed_.clear();
    return true;
  }

  void read_frames(const Send& on_message) {
    drain(link_, frame_);
    // The child waits for a reply to each frame, so there is never more than one.
    constexpr std::size_t head = 1 + length_digits;
    if (frame_.size() < head || frame_.size() - head < std::stoull(frame_.substr(1, length_digits)))
      return;
    const auto kind = static_cast<Frame>(frame_.front());
    const std::string text = frame_.substr(head);
    frame_.clear();
    relay_output();
    if (kind == Frame::error) throw Error(static_cast<ExitCode>(text.at(0) - '0'), text.substr(1));
    if (kind == Frame::message) on_message(text);
    if (kind == Frame::fault) cause_ = text;
    done_ = kind == Frame::done;
    send(link_.get(), "+", 1, MSG_NOSIGNAL);
  }

  void enforce_limits() {
    const auto now = std::chrono::steady_clock::now();
    // A long gap means that the job was suspended, which is no fault of the variant.
    const double step = std::min(std::chrono::duration<double>(now - looked_).count(), 0.5);
    looked_ = now;
    if (!has_moved_on() && heartbeat().running) running_ += step;
    if (ended_) return;
    if (timeout_ > 0 && running_ > timeout_) {
      cause_ = fmt::format("it timed out: one run took over {:g} s (--timeout)", timeout_);
      kill(child_, SIGKILL);
    }
    if (timeout_ > 0 && heartbeat().in_problem) watch_problem_code(step);
    if (interrupting_signal() == 0) return;
    if (stopping_ == 0) kill(child_, interrupting_signal());
    // The child stops between samples, which a hung variant never reaches.
    constexpr double grace_seconds = 5;
    stopping_ += step;
    if (stopping_ > grace_seconds) kill(child_, SIGKILL);
  }

  // A sound reference on the CPU can take a hundred times as long as a variant on the GPU, so a
  // timeout that suits the variants counts from its last finished chunk of a parallel loop.
  void watch_problem_code(double step) {
    constexpr double least_seconds = 5;
    const auto chunks = heartbeat().chunks.load();
    stalled_ = std::exchange(chunks_, chunks) == chunks ? stalled_ + step : 0;
    in_problem_ += step;
    const double stall_limit = std::max(timeout_, least_seconds);
    const double whole_limit = std::max(100 * timeout_, least_seconds);
    if (stalled_ <= stall_limit && in_problem_ <= whole_limit) return;
    cause_ = fmt::format("it timed out: the problem's own code took over {:g} s (--timeout)",
                         stalled_ > stall_limit ? stall_limit : whole_limit);
    kill(child_, SIGKILL);
  }

  pid_t child_;
  Descriptor link_;
  Descriptor output_;
  double timeout_;
  std::chrono::steady_clock::time_point looked_ = std::chrono::steady_clock::now();
  std::int64_t beats_ = -1;
  std::int64_t chunks_ = -1;
  double running_ = 0;
  double in_problem_ = 0;
  double stalled_ = 0;
  double stopping_ = 0;
  std::string frame_;
  std::string printed_;  // since the last beat
  std::string cause_;
  bool done_ = false;
  bool ended_ = false;
};

}  // namespace

Heartbeat& heartbeat() {
  static Heartbeat* const shared = [] {
    void* page =
        mmap(nullptr, sizeof(Heartbeat), PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (page == MAP_FAILED) throw std::bad_alloc();
    return new (page) Heartbeat;
  }();
  return *shared;
}

std::optional<std::string> run_in_child(const std::function<void(const Send&)>& body,
                                        const Send& on_message, double timeout_seconds) {
  const auto require = [](bool worked) {
    if (!worked)
      throw std::system_error(errno, std::generic_category(), "starting a process failed");
  };
  std::array<int, 2> link{};
  require(socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, link.data()) == 0);
  std::array<int, 2> output{};
  require(pipe2(output.data(), O_CLOEXEC) == 0);
  heartbeat().case_rows = 0;
  heartbeat().variant = -1;
  heartbeat().running = false;
  heartbeat().in_problem = false;
  // If it was left ignored, no child's end could be seen.
  static_cast<void>(std::signal(SIGCHLD, SIG_DFL));
  static_cast<void>(std::fflush(nullptr));

  const pid_t parent = getpid();
  const pid_t child = fork();
  require(child >= 0);
  const std::size_t other_end = child == 0 ? 0 : 1;
  close(link.at(other_end));
  close(output.at(other_end));
  if (child == 0) be_child(body, parent, link[1], output[1]);
  return Watcher(child, Descriptor(link[0]), Descriptor(output[0]), timeout_seconds)
      .watch(on_message);
}

void abandon_child(const std::string& cause) {
  if (link_to_parent < 0) return;
  static_cast<void>(std::fflush(nullptr));
  send_frame(Frame::fault, cause);
  std::_Exit(1);
}

}  // namespace study
