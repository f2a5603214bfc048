// The text of a matrix file that may be gzipped, in a tar archive, or both. It is unpacked as it is
// read, in constant memory.
#pragma once

#include <array>
#include <memory>
#include <streambuf>
#include <string>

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

}  // namespace study
