#pragma once

#include <filesystem>
#include <vector>

namespace study::test {

// Those under a folder of the repository, without a user's own runs. Traces lie in folders named
// "traces" or "faults".
inline std::vector<std::filesystem::path> saved_files_in(const char* folder, bool traces) {
  namespace fs = std::filesystem;
  std::vector<fs::path> files;
  for (const auto& entry : fs::recursive_directory_iterator(fs::path(STUDY_SOURCE) / folder)) {
    const fs::path parent = entry.path().parent_path().filename();
    if (entry.path().extension() == ".json" && parent != "local" &&
        (parent == "traces" || parent == "faults") == traces)
      files.push_back(entry.path());
  }
  return files;
}

inline auto results_files_in(const char* folder) { return saved_files_in(folder, false); }
inline auto trace_files_in(const char* folder) { return saved_files_in(folder, true); }

}  // namespace study::test
