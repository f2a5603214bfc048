#include "bench/trace/code/source_lines.hpp"

#include <cstdlib>
#include <filesystem>

#include "bench/base/error.hpp"
#include "bench/base/lists.hpp"
#include "bench/base/text.hpp"

namespace study {
namespace {

// addr2line prints each address, and then a line for every function that was inlined there.
std::map<std::uint64_t, std::string> users_lines_in(const std::string& text) {
  std::map<std::uint64_t, std::string> lines;
  std::uint64_t address = 0;
  for (const std::string& line : split(text, "\n")) {
    const auto colon = line.rfind(':');
    if (colon == std::string::npos) {
      address = std::strtoull(line.c_str(), nullptr, 16);
    } else if (const long number = std::strtol(&line[colon + 1], nullptr, 10);
               number > 0 && is_the_users(line.substr(0, colon))) {
      lines.try_emplace(address, source_text(line.substr(0, colon), number));
    }
  }
  return lines;
}

}  // namespace

bool is_the_users(const std::string& path) {
  constexpr std::array marks{"/Kokkos_",          "/KokkosExp_",   "/desul/",      "/mdspan/",
                             "/experimental/__p", "/include/c++/", "/targets/",    "/include/crt/",
                             "/include/cccl/",    "_intrinsics.h", "_functions.h", "/include/cuda_",
                             "nvcc_internal",     ".cudafe1.",     "/??"};
  return std::ranges::none_of(marks, [rooted = "/" + path](const char* mark) {
    return rooted.find(mark) != std::string::npos;
  });
}

std::string source_text(const std::string& path, long line) {
  return fmt::format("{}:{}", std::filesystem::path(path).filename().string(), line);
}

std::map<std::string, std::string> lines_of_launches(
    const ProgramRunner& runner, const std::vector<LaunchArguments>& launches) try {
  std::map<std::string, std::map<std::uint64_t, std::string>> by_object;
  for (const auto& callers : grouped(chained(mapped(launches, &LaunchArguments::callers)),
                                     [](const Caller& each) { return each.object; })) {
    Names words{"addr2line", "--addresses", "--inlines", "--exe=" + callers.front().object};
    for (const Caller& each : callers) add_once(words, fmt::format("{:#x}", each.offset));
    by_object[callers.front().object] = users_lines_in(runner.output_of({words}).second);
  }
  std::map<std::string, std::string> lines;
  for (const LaunchArguments& launch : launches) {
    for (const auto& [object, offset] : launch.callers) {
      if (by_object[object].contains(offset))
        lines.try_emplace(launch.symbol, by_object[object][offset]);
    }
  }
  return lines;
} catch (const BadInput&) {
  return {};  // Without addr2line, a kernel keeps the name of its function.
}

}  // namespace study
