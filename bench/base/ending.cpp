#include "bench/base/ending.hpp"

#include <sys/wait.h>

#include <csignal>
#include <cstring>
#include <map>

#include "bench/base/text.hpp"

namespace study {

std::string describe_ending(int wait_status) {
  if (!WIFSIGNALED(wait_status)) return fmt::format("it called exit({})", WEXITSTATUS(wait_status));
  static const std::map<int, std::string> causes{
      {SIGSEGV, "it crashed with a segmentation fault (SIGSEGV)"},
      {SIGBUS, "it crashed with a bus error (SIGBUS)"},
      {SIGFPE, "it crashed with an arithmetic fault (SIGFPE)"},
      {SIGILL, "it crashed with an illegal instruction (SIGILL)"},
      {SIGABRT, "it aborted (SIGABRT)"},
      {SIGKILL, "it was killed (SIGKILL), as happens when memory runs out"}};
  const int signal = WTERMSIG(wait_status);
  return causes.contains(signal)
             ? causes.at(signal)
             : fmt::format("it ended on signal {} ({})", signal, strsignal(signal));
}

std::string last_words(const std::string& output) {
  std::vector<std::string> lines;
  for (const auto& line : split(output.substr(0, output.find("Backtrace:")), "\n")) {
    if (!trim(line).empty()) lines.push_back(trim(line));
    if (lines.size() > 2) lines.erase(lines.begin());
  }
  return shortened(printable(without_folders(join(lines, " "))), 400);
}

}  // namespace study
