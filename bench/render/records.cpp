#include "bench/render/records.hpp"

#include <nlohmann/json.hpp>

#include <cstdlib>

#include "bench/base/lists.hpp"
#include "bench/base/text.hpp"

namespace study {
namespace {

std::string csv_line(Names cells) {
  for (auto& cell : cells) {
    // A spreadsheet would run these as a formula.
    cell = printable(cell);
    if (trim(cell).find_first_of("=+-@") == 0) cell.insert(0, "'");
    // In some countries a spreadsheet splits cells at semicolons.
    for (const char sign : {'=', '+', '-', '@'})
      cell = replaced(cell, std::string{';', sign}, std::string{';', '\'', sign});
    if (cell.find_first_of(",\"") != std::string::npos)
      cell = fmt::format("\"{}\"", replaced(cell, "\"", "\"\""));
  }
  return join(cells, ",") + "\n";
}

}  // namespace

std::string as_csv(const Table& table) {
  std::string text = csv_line(table.header);
  for (const auto& row : table.rows) text += csv_line(row);
  return text;
}

std::string as_json(const Table& table) {
  auto records = nlohmann::ordered_json::array();
  for (const auto& row : table.rows) {
    auto& record = records.emplace_back();
    for (std::size_t i = 0; i < row.size(); ++i) {
      auto& field = record[table.header.at(i)];
      const char kind = i < table.alignment.size() ? table.alignment[i] : 'l';
      if (kind != 'r' && kind != 'j') field = row[i];
      if (kind == 'r' && !row[i].empty()) field = std::strtod(row[i].c_str(), nullptr);
      if (kind == 'j' && !row[i].empty()) field = nlohmann::ordered_json::parse(row[i]);
    }
  }
  return records.dump(1, ' ', true, nlohmann::ordered_json::error_handler_t::replace) + "\n";
}

std::string in_format(const Document& document, const Table& records, Format format) {
  if (format == Format::json) return as_json(records);
  if (format == Format::csv) return as_csv(records);
  return format == Format::markdown ? as_markdown(document) : as_plain_text(document);
}

Table case_records(const Names& columns, const std::string& alignment) {
  Table records{{"kernel", "type", "size", "steps", "input", "memory", "timer", "cache"}, ""};
  records.alignment = std::string(records.header.size(), 'l') + alignment;
  append(records.header, columns);
  return records;
}

Names case_cells(const Case& of) {
  return {of.kernel, name_of(of.type),   size_text(of.size), std::to_string(of.steps),
          of.input,  name_of(of.memory), name_of(of.timer),  name_of(of.cache)};
}

Names ratio_cells(const Ratio& ratio) {
  if (!ratio.interval) return {number_cell(ratio.value), "", ""};
  return {number_cell(ratio.value), number_cell(ratio.interval->low),
          number_cell(ratio.interval->high)};
}

std::string caveats_cell(const Caveats& caveats, Format format) {
  auto objects = nlohmann::ordered_json::array();
  Names phrases;
  for (const auto& [id, evidence] : caveats) {
    objects.push_back({{"id", name_of(id)}, {"evidence", evidence}});
    phrases.push_back(fmt::format("{}: {}", name_of(id), evidence));
  }
  if (format != Format::json) return join(phrases, " | ");
  return objects.dump(-1, ' ', false, nlohmann::ordered_json::error_handler_t::replace);
}

std::string number_cell(double value) { return fmt::format("{:.9g}", value); }

}  // namespace study
