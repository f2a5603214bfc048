#include "bench/base/paths.hpp"

#include <sys/stat.h>

#include <algorithm>
#include <cstdlib>
#include <fstream>

#include "bench/base/error.hpp"

namespace study {
namespace {

namespace fs = std::filesystem;

bool is_at(const struct stat& file, const fs::path& path) {
  struct stat other = {};
  return stat(path.c_str(), &other) == 0 && file.st_dev == other.st_dev &&
         file.st_ino == other.st_ino;
}

}  // namespace

std::string with_home_expanded(const std::string& path) {
  if (path != "~" && !path.starts_with("~/")) return path;
  const char* home = std::getenv("HOME");
  if (home == nullptr || *home == '\0')
    throw BadInput("'{}' starts with ~, but HOME is not set", path);
  return home + path.substr(1);
}

bool Destination::is_stream() const {
  std::error_code ignored;
  return descriptor || fs::is_other(path, ignored);
}

Destination destination_of(const fs::path& path) {
  fs::path at = fs::absolute(path == "-" ? "/dev/stdout" : path);
  std::error_code error;
  constexpr int most_links = 40;
  for (int links = 0; links < most_links; ++links) {
    // The folder may not exist yet, and "new/.." must not hide which file is meant.
    const fs::path folder = fs::weakly_canonical(at.parent_path(), error);
    if (!error) at = folder / at.filename();
    if (!fs::is_symlink(at, error)) break;
    if (same_file(at.parent_path(), "/proc/self/fd")) return {at, std::stoi(at.filename())};
    // A link to another process's pipe has a target that is no path.
    if (fs::is_other(at, error)) break;
    at = at.parent_path() / fs::read_symlink(at);
  }
  return {at};
}

bool same_file(const fs::path& a, const fs::path& b) {
  struct stat file = {};
  return stat(a.c_str(), &file) == 0 && is_at(file, b);
}

bool same_file(int descriptor, const fs::path& path) {
  struct stat file = {};
  return fstat(descriptor, &file) == 0 && is_at(file, path);
}

std::string read_file(const fs::path& path, std::size_t most) {
  std::ifstream file(path, std::ios::binary);
  std::string text;
  std::string chunk(1 << 16, '\0');
  while (file && text.size() < most)
    text.append(chunk, 0,
                std::min<std::size_t>(file.read(chunk.data(), std::ssize(chunk)).gcount(),
                                      most - text.size()));
  if (!file.is_open() || file.bad()) throw BadInput(std::generic_category().message(errno));
  return text;
}

}  // namespace study
