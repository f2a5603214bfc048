#include "bench/plan/packed_file.hpp"

#include <archive.h>
#include <archive_entry.h>

#include <algorithm>
#include <filesystem>
#include <system_error>

#include "bench/base/error.hpp"
#include "bench/base/lists.hpp"
#include "bench/base/text.hpp"

namespace study {
namespace {

namespace fs = std::filesystem;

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

}  // namespace

PackedFile::PackedFile(const std::string& path) {
  open(path);
  archive_entry* entry = next_entry();
  if ((archive_format(reader_.get()) & ARCHIVE_FORMAT_BASE_MASK) != ARCHIVE_FORMAT_TAR) {
    is_empty_ = entry == nullptr;
    return;
  }
  member_ = choose_member(entry);
  if (!fs::is_regular_file(path))
    throw BadInput("a tar archive is read twice, so it cannot come through a pipe");
  open(path);
  do {
    entry = next_entry();
    if (entry == nullptr) throw BadInput("it changed while it was read");
  } while (file_name(entry) != member_);
}

void PackedFile::open(const std::string& path) {
  reader_.reset(archive_read_new(), archive_read_free);
  // Naming only these keeps a static libarchive from needing any library but zlib.
  archive_read_support_filter_gzip(reader_.get());
  archive_read_support_format_tar(reader_.get());
  archive_read_support_format_raw(reader_.get());
  archive_read_support_format_empty(reader_.get());
  if (archive_read_open_filename(reader_.get(), path.c_str(), chunk_.size()) != ARCHIVE_OK)
    refuse();
}

// Null after the last.
archive_entry* PackedFile::next_entry() {
  archive_entry* entry = nullptr;
  const int status = archive_read_next_header(reader_.get(), &entry);
  if (status == ARCHIVE_EOF) return nullptr;
  // A warning is about such things as a name that the locale cannot spell.
  if (status != ARCHIVE_OK && status != ARCHIVE_WARN) refuse();
  return entry;
}

std::string PackedFile::choose_member(archive_entry* first) {
  constexpr std::size_t most_matrices = 100'000;
  std::vector<std::string> matrices;
  for (archive_entry* entry = first; entry != nullptr; entry = next_entry()) {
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

void PackedFile::refuse() const {
  // libarchive gives its own faults the number -1 or EILSEQ.
  const int number = archive_errno(reader_.get());
  if (number > 0 && number != EILSEQ) throw BadInput(std::generic_category().message(number));
  const char* cause = archive_error_string(reader_.get());
  throw BadInput("the packed file is truncated or damaged{}",
                 cause == nullptr ? "" : fmt::format(" ({})", cause));
}

PackedFile::int_type PackedFile::underflow() {
  const auto count = is_empty_ ? 0 : archive_read_data(reader_.get(), chunk_.data(), chunk_.size());
  if (count < 0) refuse();
  setg(chunk_.data(), chunk_.data(), chunk_.data() + count);
  return count == 0 ? traits_type::eof() : traits_type::to_int_type(chunk_.front());
}

bool LineReader::refill() {
  constexpr std::size_t chunk = 1 << 16;
  constexpr std::size_t longest_line = 1 << 20;
  buffer_.erase(0, start_);
  start_ = 0;
  const std::size_t kept = buffer_.size();
  if (kept > longest_line)
    throw BadInput("the next line is over 1 MiB long; this is not a text file");
  buffer_.resize(kept + chunk);
  input_.read(buffer_.data() + kept, chunk);
  if (input_.bad()) throw BadInput("reading failed");
  buffer_.resize(kept + input_.gcount());
  return input_.gcount() > 0;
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
