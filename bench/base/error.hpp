#pragma once

#include <cstdint>
#include <stdexcept>
#include <string>

namespace study {

enum class ExitCode : std::uint8_t { done = 0, failed = 1, bad_input = 2, no_device = 3, gate = 4 };

// Ends the program with a message and its exit code.
struct Error : std::runtime_error {
  Error(ExitCode exit_code, const std::string& message)
      : std::runtime_error(message), code(exit_code) {}
  ExitCode code;
};

struct BadInput : Error {
  explicit BadInput(const std::string& message) : Error(ExitCode::bad_input, message) {}
};

}  // namespace study
