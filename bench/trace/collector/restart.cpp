// For --counters this library is preloaded into every process of the command, and starts one of
// them again under the profiler before its main(). So no launcher or script needs to be understood.
#include <sys/stat.h>
#include <unistd.h>

#include <cstdlib>
#include <cstring>

#include "bench/results/packing.hpp"
#include "bench/trace/collector/collector.hpp"

namespace study {
namespace {

// Each process of the program and rank takes the next free number.
bool comes_after(Index earlier, const std::string& folder) {
  for (Index number = 0; number <= earlier; ++number) {
    if (mkdir((folder + "/" + std::to_string(number)).c_str(), 0700) == 0) return number == earlier;
  }
  return false;
}

[[gnu::constructor]] void restart_if_ordered(int count, char** own_words) {
  const char* folder = std::getenv(restart_folder_variable);
  const char* program = std::getenv(restart_program_variable);
  // The script's own tools must not wait for a folder that they are replacing.
  if (folder == nullptr || program == nullptr ||
      std::strcmp(program, program_invocation_short_name) != 0)
    return;
  const std::string bytes = orders_in(folder);
  if (bytes.empty()) return;
  auto order = Unpacker(bytes).next<RestartOrder>();
  Process process;
  describe(process);
  if (process.rank != order.rank || !comes_after(order.earlier, folder)) return;
  std::vector<char*> words;
  for (std::string& word : order.words) words.push_back(word.data());
  words.insert(words.end(), own_words, own_words + count + 1);
  unsetenv(restart_folder_variable);
  execv(words.front(), words.data());
}

}  // namespace
}  // namespace study
