// What the build compiles into a program. CMake writes the definitions.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace study {

struct BuildInfo {
  std::string version{};
  std::string commit{};
  std::string cxx_compiler{};
  std::string cxx_flags{};
  std::string cuda_compiler{};
  std::string cuda_flags{};
  std::string id{};  // the linker's hash of the program; see this_build()
};

struct TextFile {
  std::string_view name;
  std::string_view text;
};

BuildInfo build_info();
std::vector<TextFile> workload_sources();
std::vector<TextFile> starter_project();
std::vector<TextFile> build_cost_project();
std::vector<TextFile> page_styles();
std::vector<TextFile> rule_examples();

}  // namespace study
