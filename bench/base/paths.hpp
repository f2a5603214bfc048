// What a path that a user gave stands for.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>

namespace study {

// A shell leaves the tilde alone in --out=~/x and in quotes, and never sees a config file.
// Throws BadInput if the path needs HOME and that is not set.
std::string with_home_expanded(const std::string& path);

struct Destination {
  std::filesystem::path path;       // absolute, with every link followed; it need not exist
  std::optional<int> descriptor{};  // of this process, for "-", /dev/stdout or /dev/fd/3

  // A descriptor, a pipe or a device, which is written to and never replaced.
  bool is_stream() const;
};

Destination destination_of(const std::filesystem::path& path);

// False if either does not exist. Unlike std::filesystem::equivalent, these take pipes too.
bool same_file(const std::filesystem::path& a, const std::filesystem::path& b);
bool same_file(int descriptor, const std::filesystem::path& path);

// A file's or a pipe's content, or its first `most` bytes. Throws BadInput with the system's cause.
std::string read_file(const std::filesystem::path& path, std::size_t most = SIZE_MAX);

}  // namespace study
