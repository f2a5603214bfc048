#include "bench/plan/packed_file.hpp"

#include <archive.h>
#include <archive_entry.h>

#include <algorithm>
#include <filesystem>
#include <memory>
#include <system_error>

#include "bench/base/error.hpp"
#include "bench/base/lists.hpp"
#include "bench/base/text.hpp"

namespace study {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t chunk = 1 << 16;

// Empty for a folder or a link.
std::string file_name(archive_entry* entry) {
  const char* name = archive_entry_pathname(entry);
  return name != nullptr && archive_entry_filetype(entry) == AE_IFREG ? name : "";
}

// macOS adds a ._NAME beside each file.
bool is_matrix(const fs::path& member) {
  return lower(member.extension().string()) == ".mtx" &&
         !member.filename().string().starts_with("._");
}

// SuiteSparse has NAME/NAME.mtx, beside right-hand sides and the like in NAME/NAME_b.mtx.
bool is_named_as_its_folder(const fs::path& member) {
  return member.stem() == member.parent_path().filename();
}

[[noreturn]] void refuse(archive* reader) {
  // libarchive gives its own faults the number -1 or EILSEQ.
  const int number = archive_errno(reader);
  if (number > 0 && number != EILSEQ) throw BadInput(std::generic_category().message(number));
  const char* cause = archive_error_string(reader);
  throw BadInput("the packed file is truncated or damaged{}",
                 cause == nullptr ? "" : fmt::format(" ({})", cause));
}

std::shared_ptr<archive> open_archive(const std::string& path) {
  archive* reader = archive_read_new();
  std::shared_ptr<archive> owner(reader, archive_read_free);
  // libarchive's own filter for gzip passes over the checksum.
  constexpr std::string_view gzip_signature = "\x1f\x8b";
  archive_read_support_filter_program_signature(reader, "sh -c \"exec gzip -dc 2>/dev/null\"",
                                                gzip_signature.data(), gzip_signature.size());
  // Naming only these keeps a static libarchive from needing any other library.
  archive_read_support_format_tar(reader);
  // This reads on to the end of the file, where that checksum is.
  archive_read_set_format_option(reader, "tar", "read_concatenated_archives", "1");
  archive_read_support_format_raw(reader);
  archive_read_support_format_empty(reader);
  if (archive_read_open_filename(reader, path.c_str(), chunk) != ARCHIVE_OK) refuse(reader);
  return owner;
}

// Null after the last.
archive_entry* next_entry(archive* reader) {
  archive_entry* entry = nullptr;
  const int status = archive_read_next_header(reader, &entry);
  if (status == ARCHIVE_EOF) return nullptr;
  // A warning is about such things as a name that the locale cannot spell.
  if (status != ARCHIVE_OK && status != ARCHIVE_WARN) refuse(reader);
  return entry;
}

std::string choose_member(archive* reader, archive_entry* first) {
  constexpr std::size_t most_matrices = 100'000;
  std::vector<std::string> matrices;
  for (archive_entry* entry = first; entry != nullptr; entry = next_entry(reader)) {
    if (is_matrix(file_name(entry))) matrices.push_back(file_name(entry));
    if (matrices.size() > most_matrices)
      throw BadInput("the archive holds over {} matrices", most_matrices);
  }
  if (matrices.empty()) throw BadInput("the archive holds no .mtx file");
  const auto principal = all_where(matrices, is_named_as_its_folder);
  if (principal.size() == 1) return principal.front();
  if (matrices.size() == 1) return matrices.front();
  throw BadInput("the archive holds several matrices ({}); unpack the one that you want",
                 listed(matrices));
}

}  // namespace

PackedFile open_packed(const std::string& path) {
  auto reader = open_archive(path);
  archive_entry* entry = next_entry(reader.get());
  std::string member;
  if ((archive_format(reader.get()) & ARCHIVE_FORMAT_BASE_MASK) == ARCHIVE_FORMAT_TAR) {
    member = choose_member(reader.get(), entry);
    if (!fs::is_regular_file(path))
      throw BadInput("a tar archive is read twice, so it cannot come through a pipe");
    reader = open_archive(path);
    do {
      entry = next_entry(reader.get());
      if (entry == nullptr) throw BadInput("it changed while it was read");
    } while (file_name(entry) != member);
  }
  const auto read = [reader, is_empty = entry == nullptr](std::span<char> into) -> std::size_t {
    const auto count = is_empty ? 0 : archive_read_data(reader.get(), into.data(), into.size());
    if (count < 0) refuse(reader.get());
    return count;
  };
  return {member, read};
}

bool LineReader::refill() {
  constexpr std::size_t longest_line = 1 << 20;
  buffer_.erase(0, start_);
  start_ = 0;
  const std::size_t kept = buffer_.size();
  if (kept > longest_line)
    throw BadInput("the next line is over 1 MiB long; this is not a text file");
  buffer_.resize(kept + chunk);
  buffer_.resize(kept + read_(std::span(buffer_).subspan(kept)));
  return buffer_.size() > kept;
}

std::optional<std::string_view> LineReader::next() {
  if (start_ == buffer_.size() && !refill()) return std::nullopt;
  if (after_return_ && buffer_[start_] == '\n') ++start_;
  std::size_t length = 0;
  do {
    const auto begin = buffer_.begin() + static_cast<std::ptrdiff_t>(start_);
    length =
        std::find_if(begin, buffer_.end(), [](char c) { return c == '\n' || c == '\r'; }) - begin;
  } while (start_ + length == buffer_.size() && refill());
  const bool ended = start_ + length < buffer_.size();
  if (!ended && length == 0) return std::nullopt;
  const std::string_view line(buffer_.data() + start_, length);
  after_return_ = ended && buffer_[start_ + length] == '\r';
  start_ += length + (ended ? 1 : 0);
  ++number_;
  return line;
}

}  // namespace study
