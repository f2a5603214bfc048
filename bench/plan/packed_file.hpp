// The text of a matrix file that may be gzipped, in a tar archive, or both. It is unpacked and
// split into lines as it is read, in constant memory.
#pragma once

#include <array>
#include <istream>
#include <memory>
#include <optional>
#include <streambuf>
#include <string>
#include <string_view>

struct archive;
struct archive_entry;

namespace study {

// Opening and reading throw BadInput, with the cause but without the path.
class PackedFile : public std::streambuf {
 public:
  explicit PackedFile(const std::string& path);

  // The matrix's place in a tar archive; empty for any other file.
  const std::string& member() const { return member_; }

 private:
  void open(const std::string& path);
  archive_entry* next_entry();
  std::string choose_member(archive_entry* first);
  [[noreturn]] void refuse() const;
  int_type underflow() override;

  std::shared_ptr<archive> reader_;
  std::string member_;
  bool is_empty_ = false;
  std::array<char, 1 << 16> chunk_{};
};

// The lines of a stream, ended by LF, CRLF or CR.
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
