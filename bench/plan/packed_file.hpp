// The text of a matrix file that may be gzipped, in a tar archive, or both. It is unpacked and
// split into lines as it is read, in constant memory.
#pragma once

#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace study {

// Fills the start of `into` with the next bytes, and returns how many; 0 at the end.
using ReadBytes = std::function<std::size_t(std::span<char> into)>;

struct PackedFile {
  std::string member;  // the matrix's place in a tar archive; empty for any other file
  ReadBytes read;
};

// Opening and reading throw BadInput, with the cause but without the path.
PackedFile open_packed(const std::string& path);

// The lines of a text, ended by LF, CRLF or CR.
class LineReader {
 public:
  explicit LineReader(ReadBytes read) : read_(std::move(read)) {}

  // Valid until the next call. Throws BadInput for a line over 1 MiB, or a failed read.
  std::optional<std::string_view> next();
  long long number() const { return number_; }

 private:
  bool refill();

  ReadBytes read_;
  std::string buffer_;
  std::size_t start_ = 0;
  long long number_ = 0;
  bool after_return_ = false;
};

}  // namespace study
