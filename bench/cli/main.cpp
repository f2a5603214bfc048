#include <exception>

#include "bench/base/progress.hpp"
#include "bench/cli/commands.hpp"
#include "bench/cli/output.hpp"

namespace study {
namespace {

int dispatch(const Command& command) {
  switch (command.action) {
    case Action::run: return run(command);
    case Action::explain: return explain_file(command);
    case Action::report: return report_files(command);
    case Action::compare: return compare_files(command);
    case Action::merge: return merge_files(command);
    case Action::trace: return trace(command);
    case Action::create: print(write_new_project(command)); break;
    case Action::list: print(list_workloads(command.values)); break;
    case Action::print: print(command.operands.front()); break;
    case Action::experiment:
      if (!command.operands.empty()) return run(command);
      print(list_experiments(to_options(command.values).settings.format));
  }
  return static_cast<int>(ExitCode::done);
}

}  // namespace
}  // namespace study

int main(int argc, char** argv) {
  try {
    return study::dispatch(study::parse_command_line({argv + 1, argv + argc}));
  } catch (const study::Error& error) {
    study::notice(error.what());
    return static_cast<int>(error.code);
  } catch (const std::exception& error) {
    study::notice(error.what());
    return static_cast<int>(study::ExitCode::failed);
  }
}
