#include "bench/trace/replayed_input.hpp"

#include <fcntl.h>
#include <poll.h>

#include <array>
#include <system_error>
#include <thread>

namespace study {
namespace {

bool is_ready(int descriptor, short event) {
  constexpr int patience_ms = 20;
  pollfd request{descriptor, event, 0};
  return poll(&request, 1, patience_ms) > 0;
}

}  // namespace

ReplayedInput::ReplayedInput()
    : file_start_(isatty(STDIN_FILENO) == 1 ? -1 : lseek(STDIN_FILENO, 0, SEEK_CUR)),
      has_ended_(isatty(STDIN_FILENO) == 1) {}

void ReplayedInput::serve(const std::function<void(int)>& run) {
  if (file_start_ >= 0) {
    lseek(STDIN_FILENO, file_start_, SEEK_SET);
    return run(STDIN_FILENO);
  }
  std::array<int, 2> ends{};
  if (pipe2(ends.data(), O_CLOEXEC) != 0)
    throw std::system_error(errno, std::generic_category(), "cannot make a pipe");
  // It stays open here to the end, so that writing to a program that has left raises no signal.
  const Descriptor reading(ends[0]);
  fcntl(ends[1], F_SETFL, O_NONBLOCK);
  const std::jthread feeder([&](const std::stop_token& stop) { feed(stop, Descriptor(ends[1])); });
  run(reading.get());
}

void ReplayedInput::feed(const std::stop_token& stop, Descriptor pipe) {
  std::array<char, 1 << 16> block{};
  for (std::size_t sent = 0; !stop.stop_requested();) {
    if (sent < kept_.size()) {
      if (!is_ready(pipe.get(), POLLOUT)) continue;
      sent += std::max<ssize_t>(0, write(pipe.get(), kept_.data() + sent, kept_.size() - sent));
    } else if (has_ended_) {
      return;
    } else if (is_ready(STDIN_FILENO, POLLIN)) {
      const auto count = read(STDIN_FILENO, block.data(), block.size());
      has_ended_ = count <= 0;
      if (count > 0) kept_.append(block.data(), count);
    }
  }
}

}  // namespace study
