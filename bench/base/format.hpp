// The forms in which a command can print.
#pragma once

#include <cstdint>

#include "bench/base/names.hpp"

namespace study {

enum class Format : std::uint8_t { table, json, csv, markdown };
inline Names names_of(Format /*tag*/) { return {"table", "json", "csv", "markdown"}; }

constexpr bool is_for_scripts(Format format) {
  return format == Format::json || format == Format::csv;
}

// Which of a brief's figures a format for scripts gives.
enum class BriefRecords : std::uint8_t { stages, rules, cpu, projection };
inline Names names_of(BriefRecords /*tag*/) { return {"stages", "rules", "cpu", "projection"}; }

}  // namespace study
