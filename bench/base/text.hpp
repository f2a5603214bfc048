#pragma once

#include <fmt/core.h>

#include <string>
#include <string_view>
#include <vector>

namespace study {

std::string lower(std::string_view text);
std::string trim(std::string_view text);
// Keeps empty pieces, so that a caller can refuse them.
std::vector<std::string> split(std::string_view text, std::string_view separator);
std::string join(const std::vector<std::string>& pieces, std::string_view separator);
// Cut to `most` bytes, between characters, with "..." where it was cut.
std::string shortened(std::string_view text, std::size_t most);
std::string replaced(std::string_view text, std::string_view from, std::string_view to);
// Control codes and the marks that set the direction of writing become spaces, byte for byte, so
// that a file's text can neither steer a terminal nor reorder a page.
std::string printable(std::string_view text);
// As one word of a shell's command, in quotes only if it needs them.
std::string shell_quoted(std::string_view word);
// "a, b, c and 4 more"
std::string listed(const std::vector<std::string>& items, std::size_t most = 6);
// The first `most` items, and if there are others, `rest` with their number: "And {} more."
std::vector<std::string> with_rest_counted(std::vector<std::string> items, std::size_t most,
                                           fmt::format_string<std::size_t> rest);
std::vector<std::string> non_empty(std::vector<std::string> items);
// " (remark)", or nothing if the remark is empty.
inline std::string aside(std::string_view remark) {
  return remark.empty() ? "" : fmt::format(" ({})", remark);
}

// "1 block", "2 blocks"
std::string counted(long long count, std::string_view noun);

std::string hex_text(std::string_view bytes);
std::string fixed(double value, int decimals);
// At least three significant digits, and never an exponent.
std::string rounded(double value);
std::string bytes_text(double bytes);  // in powers of 1000
std::string time_text(double microseconds);
std::string percent_text(double fraction);
std::string ratio_text(double ratio);            // "3.52x"
std::string change_text(double time_ratio);      // "1.026x slower", "2.31x faster"
std::string margin_text(double margin_percent);  // "1.02x"

// Cuts each path down to its last name, since results files get shared. A word with one slash
// stays, as it may be a unit such as GB/s.
std::string without_folders(std::string_view text);

}  // namespace study
