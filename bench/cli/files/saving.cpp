#include "bench/cli/files/saving.hpp"

#include <algorithm>
#include <fstream>

#include "bench/base/progress.hpp"
#include "bench/base/text.hpp"
#include "bench/results/results_file.hpp"

namespace study {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t longest_opening = 1024;

// What every report of one format starts with, whatever its results.
std::string opening_of(std::string text) {
  const auto up_to = [&](const char* end) { return text.substr(0, text.find(end)); };
  if (text.starts_with("<!DOCTYPE")) return up_to("</title>");
  if (text.starts_with("<?xml")) return text.substr(0, text.find("=\"study "));
  if (text.starts_with("<svg")) {
    // A chart's size varies, but not the attributes around it.
    std::erase_if(text, [](char c) { return c >= '0' && c <= '9'; });
    return up_to("<title>");
  }
  if (!text.starts_with("[\n")) return up_to("\n");
  // JSON records are known by the keys of the first.
  std::string keys;
  for (const std::string& line : split(up_to("\n }"), "\n")) keys += line.substr(0, line.find(':'));
  return keys;
}

}  // namespace

fs::path default_path(const std::string& date, const std::string& subject) {
  return fmt::format("results/local/{}-{}-{}.json", replaced(date, ":", ""), subject, getpid());
}

void save_file(OutputFile& file, const std::string& text) {
  file.write(text);
  if (!file.is_standard_output()) notice("saved {}", file.name().string());
}

fs::path numbered(const fs::path& path, const Shard& shard, bool without_count) {
  std::error_code ignored;
  if (shard.count == 1 || destination_of(path).is_stream() || fs::is_directory(path, ignored))
    return path;
  const std::string place = shard_text(shard);
  return path.parent_path() /
         fmt::format("{}.{}{}", path.stem().string(),
                     replaced(without_count ? split(place, " of").front() : place, " ", "-"),
                     path.extension().string());
}

bool succeeds(const std::function<void()>& write) {
  try {
    write();
    return true;
  } catch (const std::exception& error) {
    notice(error.what());
    return false;
  }
}

void rescue(const std::string& text, const fs::path& name, const Names& inputs) {
  succeeds([&] {
    OutputFile copy("the rescue copy", fs::temp_directory_path() / name.filename(), inputs);
    save_file(copy, text);
  });
}

bool is_untimed_results(const fs::path& old, const std::string& /*content*/) {
  // Keeping a large file costs no time, and reading it would.
  constexpr std::size_t largest_read = 1 << 20;
  if (fs::file_size(old) > largest_read) return false;
  try {
    return std::ranges::all_of(read_results(old).rows, &Samples::empty, &Row::samples);
  } catch (const BadInput&) {
    return false;
  }
}

bool is_earlier_report(const fs::path& old, const std::string& content) {
  std::string start(longest_opening, '\0');
  std::ifstream file(old, std::ios::binary);
  start.resize(file.read(start.data(), std::ssize(start)).gcount());
  return opening_of(start) == opening_of(content.substr(0, longest_opening));
}

}  // namespace study
