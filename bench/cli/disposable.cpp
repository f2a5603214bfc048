#include "bench/cli/disposable.hpp"

#include <algorithm>
#include <fstream>
#include <sstream>

#include "bench/base/error.hpp"
#include "bench/results/results_file.hpp"

namespace study {
namespace {

constexpr std::size_t longest_opening = 1024;

// What every report of one format starts with, whatever its results.
std::string opening_of(std::string text) {
  const auto up_to = [&](const char* end) { return text.substr(0, text.find(end)); };
  if (text.starts_with("<!DOCTYPE")) return up_to("</title>");
  if (text.starts_with("<svg")) {
    // A chart's size varies, but not the attributes around it.
    std::erase_if(text, [](char c) { return c >= '0' && c <= '9'; });
    return up_to("<title>");
  }
  if (!text.starts_with("[\n")) return up_to("\n");
  // JSON records are known by the keys of the first.
  std::string keys;
  std::istringstream lines(up_to("\n }"));
  for (std::string line; std::getline(lines, line);) keys += line.substr(0, line.find(':'));
  return keys;
}

}  // namespace

bool is_untimed_results(const std::filesystem::path& old, const std::string& /*content*/) {
  // Keeping a large file costs no time, and reading it would.
  constexpr std::size_t largest_read = 1 << 20;
  if (std::filesystem::file_size(old) > largest_read) return false;
  try {
    const Results results = read_results(old);
    return std::all_of(results.rows.begin(), results.rows.end(),
                       [](const Row& row) { return row.samples.empty(); });
  } catch (const BadInput&) {
    return false;
  }
}

bool is_earlier_report(const std::filesystem::path& old, const std::string& content) {
  std::string start(longest_opening, '\0');
  std::ifstream file(old, std::ios::binary);
  start.resize(file.read(start.data(), std::ssize(start)).gcount());
  return opening_of(start) == opening_of(content.substr(0, longest_opening));
}

}  // namespace study
