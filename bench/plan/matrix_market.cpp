#include "bench/plan/matrix_market.hpp"

#include <algorithm>
#include <cctype>
#include <charconv>
#include <cmath>
#include <filesystem>
#include <numeric>
#include <system_error>

#include "bench/base/error.hpp"
#include "bench/base/names.hpp"
#include "bench/base/text.hpp"
#include "bench/plan/host_system.hpp"

namespace study {
namespace {

struct Triplet {
  int row;  // from 0
  int column;
  double value;
};

// A stable counting sort.
std::vector<Triplet> sorted_by(int Triplet::*key, Index keys,
                               const std::vector<Triplet>& triplets) {
  std::vector<int> next(keys + 1);
  for (const Triplet& triplet : triplets) ++next[triplet.*key + 1];
  std::partial_sum(next.begin(), next.end(), next.begin());
  std::vector<Triplet> sorted(triplets.size());
  for (const Triplet& triplet : triplets) sorted[next[triplet.*key]++] = triplet;
  return sorted;
}

// Going through the rows in order meets each column's entries in the order of its mirror row.
bool is_symmetric(const SparseMatrix& matrix) {
  if (matrix.rows != matrix.columns) return false;
  std::vector<int> next = matrix.offsets;
  const auto skip_zeros = [&](int row) {
    while (next[row] < matrix.offsets[row + 1] && matrix.values[next[row]] == 0) ++next[row];
  };
  for (int row = 0; row < matrix.rows; ++row) {
    for (int i = matrix.offsets[row]; i < matrix.offsets[row + 1]; ++i) {
      if (matrix.values[i] == 0) continue;
      const int column = matrix.indices[i];
      skip_zeros(column);
      const int mirror = next[column]++;
      if (mirror == matrix.offsets[column + 1] || matrix.indices[mirror] != row ||
          matrix.values[mirror] != matrix.values[i])
        return false;
    }
  }
  return true;
}

// Sorts the entries into compressed rows and adds up repeated ones, in linear time.
SparseMatrix compress(Index rows, Index columns, std::vector<Triplet> triplets) {
  triplets = sorted_by(&Triplet::column, columns, triplets);
  triplets = sorted_by(&Triplet::row, rows, triplets);
  SparseMatrix matrix;
  matrix.rows = rows;
  matrix.columns = columns;
  matrix.offsets.resize(rows + 1);
  matrix.indices.reserve(triplets.size());
  matrix.values.reserve(triplets.size());
  for (const auto& [row, column, value] : triplets) {
    int& length = matrix.offsets[row + 1];
    if (length > 0 && matrix.indices.back() == column) {
      matrix.values.back() += value;
      continue;
    }
    ++length;
    matrix.indices.push_back(column);
    matrix.values.push_back(value);
  }
  std::partial_sum(matrix.offsets.begin(), matrix.offsets.end(), matrix.offsets.begin());
  matrix.symmetric = is_symmetric(matrix);
  return matrix;
}

enum class Symmetry : std::uint8_t { general, symmetric, skew };

bool is_blank(char c) { return c == ' ' || c == '\t'; }
bool is_binary(unsigned char c) { return std::iscntrl(c) != 0 && std::isspace(c) == 0; }

// Empty at the end of the line, or at a comment.
std::string_view take_word(std::string_view& line) {
  std::size_t first = 0;
  while (first < line.size() && is_blank(line[first])) ++first;
  std::size_t last = first;
  while (last < line.size() && !is_blank(line[last]) && line[last] != '%') ++last;
  const std::string_view word = line.substr(first, last - first);
  line.remove_prefix(last);
  return word;
}

std::string shown(std::string_view word) {
  std::string text(word.substr(0, 40));
  for (char& c : text) c = std::isprint(static_cast<unsigned char>(c)) != 0 ? c : '?';
  return fmt::format("'{}'", text);
}

template <class Number>
std::errc read_whole(std::string_view word, Number& value) {
  if (word.starts_with('+') && !word.starts_with("+-")) word.remove_prefix(1);
  const auto [end, error] = std::from_chars(word.data(), word.data() + word.size(), value);
  return end == word.data() + word.size() ? error : std::errc::invalid_argument;
}

Index take_integer(std::string_view& line, const char* what, Index least, Index most) {
  const std::string_view word = take_word(line);
  if (word.empty()) throw BadInput("the {} is missing", what);
  Index value = 0;
  const std::errc error = read_whole(word, value);
  if (error == std::errc::invalid_argument)
    throw BadInput("the {} {} is not a whole number", what, shown(word));
  if (error != std::errc{} || value < least || value > most) {
    throw BadInput("the {} {} is out of range: it must be from {} to {}", what, shown(word), least,
                   most);
  }
  return value;
}

// Fortran writes 1.5D+03, and with three digits of exponent drops the letter: 1.5+103.
std::string with_c_exponent(std::string_view word) {
  std::string text = lower(word);
  if (const auto letter = text.find_first_of("dq"); letter != std::string::npos) text[letter] = 'e';
  const auto sign = text.find_first_of("+-", 1);
  if (sign != std::string::npos && text[sign - 1] != 'e' && text.find('.') < sign)
    text.insert(sign, "e");
  return text;
}

double take_value(std::string_view& line) {
  const std::string_view word = take_word(line);
  if (word.empty()) throw BadInput("the value is missing");
  double value = 0;
  std::errc error = read_whole(word, value);
  if (error != std::errc{}) {
    const std::string text = with_c_exponent(word);
    error = read_whole(text, value);
    if (error == std::errc::result_out_of_range && text.find("e-") != std::string::npos) return 0;
  }
  if (error != std::errc{} || !std::isfinite(value))
    throw BadInput("the value {} is not a finite number", shown(word));
  return value;
}

void require_end(std::string_view line) {
  if (const auto word = take_word(line); !word.empty())
    throw BadInput("unexpected {} at the end of the line", shown(word));
}

class Parser {
 public:
  explicit Parser(LineReader& lines) : lines_(lines) {}

  SparseMatrix parse(double free_bytes) {
    read_banner();
    read_sizes(free_bytes);
    for (Index read = 0; read < promised_; ++read) {
      const auto line = next_content();
      if (!line)
        throw BadInput("the file is truncated: it ends after {} of {} entries", read, promised_);
      read_entry(*line);
    }
    if (next_content())
      throw BadInput("there are more entries than the {} that the header gives", promised_);
    return compress(rows_, columns_, std::move(triplets_));
  }

 private:
  std::optional<std::string_view> next_content() {
    while (const auto line = lines_.next()) {
      if (std::string_view rest = *line; !take_word(rest).empty()) return line;
    }
    return std::nullopt;
  }

  void read_banner() {
    std::string banner;
    while (banner.empty()) {
      auto line = lines_.next();
      if (!line) throw BadInput("the file is empty");
      if (std::ranges::any_of(*line, is_binary)) {
        throw BadInput(
            "the file is UTF-16, or compressed in a way that is not read; save it as UTF-8, "
            "plain or as .gz or .tar.gz");
      }
      if (line->starts_with("\xEF\xBB\xBF")) line->remove_prefix(3);
      banner = lower(trim(*line));
    }
    std::string_view rest = banner;
    while (rest.starts_with('%')) rest.remove_prefix(1);
    if (take_word(rest) != "matrixmarket")
      throw BadInput("the file does not start with %%MatrixMarket");
    find_name("object", take_word(rest), {"matrix"});
    if (const auto format = take_word(rest); format != "coordinate") {
      throw BadInput("the format is {}; only sparse 'coordinate' files are read", shown(format));
    }
    const auto field = take_word(rest);
    if (field == "complex")
      throw BadInput("the field is complex; only real, integer and pattern are read");
    has_values_ = find_name("field", field, {"pattern", "real", "integer", "double"}) > 0;
    symmetry_ = static_cast<Symmetry>(
        find_name("symmetry", take_word(rest), {"general", "symmetric", "skew-symmetric"}));
  }

  void read_sizes(double free_bytes) {
    auto line = next_content();
    if (!line) throw BadInput("the file is truncated: it has no line of sizes");
    constexpr Index most = std::numeric_limits<Index>::max();
    rows_ = take_integer(*line, "row count", 1, most);
    columns_ = take_integer(*line, "column count", 1, most);
    promised_ = take_integer(*line, "entry count", 0, most);
    require_end(*line);
    if (symmetry_ != Symmetry::general && rows_ != columns_)
      throw BadInput("a symmetric or skew-symmetric matrix must be square");
    const double entries =
        static_cast<double>(promised_) * (symmetry_ == Symmetry::general ? 1 : 2);
    const auto longest = static_cast<double>(std::max(rows_, columns_));
    // Sorting holds the entries twice.
    const double needed = 2 * sizeof(Triplet) * entries + 2 * sizeof(int) * longest;
    if (needed > free_bytes) {
      throw BadInput("the header promises a matrix that needs {} of memory, but {} is free",
                     bytes_text(needed), bytes_text(free_bytes));
    }
    if (std::max(entries, longest) >= INT32_MAX)
      throw BadInput("the header promises a matrix too large for 32-bit indices");
    triplets_.reserve(static_cast<std::size_t>(entries));
  }

  void read_entry(std::string_view line) {
    const auto row = static_cast<int>(take_integer(line, "row index", 1, rows_) - 1);
    const auto column = static_cast<int>(take_integer(line, "column index", 1, columns_) - 1);
    const double value = has_values_ ? take_value(line) : 1;
    require_end(line);
    triplets_.push_back({row, column, value});
    if (symmetry_ == Symmetry::general) return;
    if (row == column) {
      if (symmetry_ == Symmetry::skew && value != 0)
        throw BadInput("a skew-symmetric matrix has zeros on its diagonal");
      return;
    }
    // Mirroring a file that lists both triangles would silently double it.
    if (in_lower_.value_or(row > column) != (row > column)) {
      throw BadInput(
          "entries lie on both sides of the diagonal; keep one triangle, or declare the file "
          "general");
    }
    in_lower_ = row > column;
    triplets_.push_back({column, row, symmetry_ == Symmetry::skew ? -value : value});
  }

  LineReader& lines_;
  bool has_values_ = true;
  Symmetry symmetry_ = Symmetry::general;
  std::optional<bool> in_lower_;
  Index rows_ = 0;
  Index columns_ = 0;
  Index promised_ = 0;
  std::vector<Triplet> triplets_;
};

}  // namespace

SparseMatrix parse_matrix_market(const ReadBytes& read, const std::string& name,
                                 double free_bytes) {
  LineReader lines(read);
  try {
    return Parser(lines).parse(free_bytes);
  } catch (const BadInput& error) {
    throw BadInput("{}, line {}: {}", name, std::max(1LL, lines.number()), error.what());
  }
}

SparseMatrix read_matrix_market(const std::string& path) {
  const auto [member, read] = with_place(fmt::format("--matrix: cannot read '{}'", path),
                                         [&] { return open_packed(path); });
  SparseMatrix matrix = parse_matrix_market(
      read, member.empty() ? path : fmt::format("{}: {}", path, member), free_host_bytes());
  // Named as if it had been unpacked, so that the two are one case.
  const auto name = std::filesystem::path(member.empty() ? path : member).filename();
  matrix.name = (lower(name.extension().string()) == ".gz" ? name.stem() : name).string();
  return matrix;
}

}  // namespace study
