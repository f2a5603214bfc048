#include "bench/plan/line_reader.hpp"

#include <algorithm>

#include "bench/base/error.hpp"

namespace study {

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
