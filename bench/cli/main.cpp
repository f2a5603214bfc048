#include <exception>

#include "bench/base/progress.hpp"
#include "bench/cli/commands/commands.hpp"
#include "bench/cli/options/command_line.hpp"

int main(int argc, char** argv) {
  try {
    const auto execute = [](const auto& command) { return study::execute(command); };
    return static_cast<int>(
        std::visit(execute, study::parse_command_line({argv + 1, argv + argc})));
  } catch (const study::Error& error) {
    study::notice(error.what());
    return static_cast<int>(error.code);
  } catch (const std::exception& error) {
    study::notice(error.what());
    return static_cast<int>(study::ExitCode::failed);
  }
}
