#include "bench/analysis/suite/code_lines.hpp"

#include "bench/base/text.hpp"

namespace study {
namespace {

std::string without_comments(const std::string& line, bool& in_comment) {
  std::string code;
  for (std::size_t i = 0; i < line.size(); ++i) {
    const auto at = [&](const char* mark) { return line.compare(i, 2, mark) == 0; };
    if (!in_comment && at("//")) break;
    if (at(in_comment ? "*/" : "/*")) {
      in_comment = !in_comment;
      ++i;
    } else if (!in_comment) {
      code += line[i];
    }
  }
  return trim(code);
}

}  // namespace

Names lines_of_code(const std::string& source) {
  Names lines;
  bool in_comment = false;
  for (const auto& line : split(source, "\n")) lines.push_back(without_comments(line, in_comment));
  std::erase(lines, "");
  return lines;
}

Index code_lines(const std::string& source) {
  Index count = 0;
  bool registering = false;
  for (const std::string& code : lines_of_code(source)) {
    for (const char* start : {"STUDY_NATIVE_VARIANT(", "STUDY_KOKKOS_VARIANT(",
                              "STUDY_VENDOR_VARIANT(", "const Variants<", "const study::Variants<"})
      registering |= code.starts_with(start);
    if (!registering) ++count;
    if (code.ends_with(';')) registering = false;
  }
  return count;
}

}  // namespace study
