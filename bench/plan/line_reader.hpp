#pragma once

#include <istream>
#include <optional>
#include <string>
#include <string_view>

namespace study {

// The lines of a stream, ended by LF, CRLF or CR, in constant memory.
class LineReader {
 public:
  explicit LineReader(std::istream& input) : input_(input) {}

  // Valid until the next call. Throws BadInput for a line over 1 MiB, or a failed read.
  std::optional<std::string_view> next();
  long long number() const { return number_; }

 private:
  bool refill();

  std::istream& input_;
  std::string buffer_;
  std::size_t start_ = 0;
  long long number_ = 0;
  bool after_return_ = false;
};

}  // namespace study
