#pragma once

#include <fmt/core.h>

#include <cstdint>
#include <stdexcept>
#include <string>

namespace study {

enum class ExitCode : std::uint8_t { done = 0, failed = 1, bad_input = 2, no_device = 3, gate = 4 };

// As a shell reports it.
constexpr ExitCode ended_by(int signal) { return static_cast<ExitCode>(128 + signal); }

// Ends the program with a message and its exit code. Given more arguments, the message is a format.
struct Error : std::runtime_error {
  Error(ExitCode exit_code, const std::string& message)
      : std::runtime_error(message), code(exit_code) {}
  template <class First, class... Rest>
  Error(ExitCode exit_code, fmt::format_string<const First&, const Rest&...> format,
        const First& first, const Rest&... rest)
      : Error(exit_code, fmt::format(format, first, rest...)) {}

  ExitCode code;
};

struct BadInput : Error {
  explicit BadInput(const std::string& message) : Error(ExitCode::bad_input, message) {}
  template <class First, class... Rest>
  BadInput(fmt::format_string<const First&, const Rest&...> format, const First& first,
           const Rest&... rest)
      : BadInput(fmt::format(format, first, rest...)) {}
};

// Returns what the body does. A BadInput from it gets `place` and a colon before its message.
auto with_place(const std::string& place, const auto& body) {
  try {
    return body();
  } catch (const BadInput& error) {
    throw BadInput("{}: {}", place, error.what());
  }
}

}  // namespace study
