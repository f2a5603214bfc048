#pragma once

#include <filesystem>
#include <vector>

namespace study::test {

// Those under a folder of the repository, without a user's own runs.
inline std::vector<std::filesystem::path> results_files_in(const char* folder) {
  namespace fs = std::filesystem;
  std::vector<fs::path> files;
  for (const auto& entry : fs::recursive_directory_iterator(fs::path(STUDY_SOURCE) / folder)) {
    if (entry.path().extension() == ".json" && entry.path().parent_path().filename() != "local")
      files.push_back(entry.path());
  }
  return files;
}

}  // namespace study::test
