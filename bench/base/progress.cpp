#include "bench/base/progress.hpp"

#include <sys/ioctl.h>
#include <unistd.h>

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <string_view>

#include "bench/base/descriptor.hpp"
#include "bench/base/text.hpp"

namespace study {
namespace {

constexpr std::string_view erase_line = "\r\033[K";

int status_descriptor = STDERR_FILENO;

bool errors_go_to_terminal() {
  const char* terminal = std::getenv("TERM");
  return isatty(status_descriptor) != 0 &&
         (terminal == nullptr || std::string_view(terminal) != "dumb");
}

std::size_t terminal_columns() {
  winsize size{};
  return ioctl(status_descriptor, TIOCGWINSZ, &size) == 0 && size.ws_col > 0 ? size.ws_col : 80;
}

}  // namespace

void notice(const std::string& message) {
  auto lines = split(message, "\n");
  for (auto& line : lines) line = printable(line);
  write_all(
      status_descriptor,
      fmt::format("{}study: {}\n", errors_go_to_terminal() ? erase_line : "", join(lines, "\n")));
}

void send_notices_to(int descriptor) { status_descriptor = descriptor; }

Progress::Progress() : on_terminal_(errors_go_to_terminal()) {}

Progress::~Progress() {
  if (on_terminal_) write_all(status_descriptor, erase_line);
}

void Progress::begin_stage(const std::string& name, double fraction) {
  done_ += stage_fraction_;
  stage_fraction_ = fraction;
  stage_ = printable(name);
  if (!on_terminal_) notice(stage_);
  drawn_ = {};
  update(0);
}

void Progress::update(double fraction_of_stage) {
  const auto now = Clock::now();
  if (!on_terminal_ || now - drawn_ < std::chrono::milliseconds(100)) return;
  drawn_ = now;
  constexpr int width = 24;
  const double fraction = std::clamp(done_ + stage_fraction_ * fraction_of_stage, 0.0, 1.0);
  const auto filled = static_cast<std::size_t>(fraction * width);
  std::string line = fmt::format("[{}{}] {}", std::string(filled, '#'),
                                 std::string(width - filled, '-'), percent_text(fraction));
  if (fraction > 0.03) {
    const double elapsed = std::chrono::duration<double>(now - started_).count();
    line += fmt::format(", {} s left", fixed(std::ceil(elapsed * (1 - fraction) / fraction), 0));
  }
  write_all(status_descriptor,
            fmt::format("{}{}", erase_line,
                        fmt::format("{}  {}", line, stage_).substr(0, terminal_columns() - 1)));
}

}  // namespace study
