#include "bench/cli/files/saving.hpp"

#include <unistd.h>

#include <algorithm>

#include "bench/base/hash.hpp"
#include "bench/base/progress.hpp"
#include "bench/base/text.hpp"
#include "bench/results/results_file.hpp"

namespace study {
namespace {

namespace fs = std::filesystem;

// Invisible in a page, a chart and Markdown alike.
constexpr std::string_view seal_opening = "<!-- study ";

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

bool is_untimed_results(const fs::path& old) {
  // Keeping a large file costs no time, and reading it would.
  constexpr std::size_t largest_read = 1 << 20;
  if (fs::file_size(old) > largest_read) return false;
  try {
    return std::ranges::all_of(read_results(old).rows, &Samples::empty, &Row::samples);
  } catch (const BadInput&) {
    return false;
  }
}

std::string sealed(const std::string& text) {
  return fmt::format("{}{}{:016x} -->\n", text, seal_opening, hash_of(text, 1));
}

bool is_unedited_report(const fs::path& old) {
  constexpr std::size_t largest_read = 1 << 26;
  if (fs::file_size(old) > largest_read || access(old.c_str(), R_OK) != 0) return false;
  const std::string text = read_file(old);
  return text == sealed(text.substr(0, text.rfind(seal_opening)));
}

}  // namespace study
