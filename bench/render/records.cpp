#include "bench/render/records.hpp"

#include <cstdlib>

#include "bench/base/lists.hpp"
#include "bench/base/text.hpp"
#include "bench/results/field_writer.hpp"

namespace study {
namespace {

std::string csv_cell(const std::string& text) {
  std::string cell = printable(text);
  // A spreadsheet would run these as a formula.
  if (trim(cell).find_first_of("=+-@") == 0) cell.insert(0, "'");
  // In some countries a spreadsheet splits cells at semicolons.
  for (const char sign : {'=', '+', '-', '@'})
    cell = replaced(cell, std::string{';', sign}, std::string{';', '\'', sign});
  if (cell.find_first_of(",\"") == std::string::npos) return cell;
  return fmt::format("\"{}\"", replaced(cell, "\"", "\"\""));
}

std::string as_csv(const Table& table) {
  const auto line = [](const Names& cells) { return join(mapped(cells, csv_cell), ",") + "\n"; };
  return line(table.header) + join(mapped(table.rows, line), "");
}

std::string as_json(const Table& table) {
  Json records = Json::array();
  for (const auto& row : table.rows) {
    Json& record = records.emplace_back();
    for (std::size_t i = 0; i < row.size(); ++i) {
      Json& field = record[table.header.at(i)];
      const char kind = i < table.alignment.size() ? table.alignment[i] : 'l';
      if (kind != 'r' && kind != 'j') field = row[i];
      if (kind == 'r' && !row[i].empty()) field = std::strtod(row[i].c_str(), nullptr);
      if (kind == 'j' && !row[i].empty()) field = Json::parse(row[i]);
    }
  }
  return dump(records, 1) + "\n";
}

}  // namespace

std::string in_format(const Document& document, const Table& records, Format format) {
  if (format == Format::json) return as_json(records);
  if (format == Format::csv) return as_csv(records);
  return format == Format::markdown ? as_markdown(document) : as_plain_text(document);
}

Table case_records(std::string_view columns, const std::string& alignment) {
  return {split(fmt::format("kernel,type,size,steps,input,memory,timer,cache,{}", columns), ","),
          "llllllll" + alignment};
}

void add_record(Table& records, const Case& of, const std::vector<Names>& groups, Format format) {
  Names cells{of.kernel, name_of(of.type),   size_text(of.size), std::to_string(of.steps),
              of.input,  name_of(of.memory), name_of(of.timer),  name_of(of.cache)};
  for (const Names& group : groups) append(cells, group);
  add_row(records, cells, of.params, format);
}

void add_row(Table& records, Names cells, const Params& params, Format format) {
  const auto cell = [format](const Params& values) {
    return format == Format::json ? dump(values) : params_text(values);
  };
  if (!params.empty() && records.header.back() != "params") {
    records.alignment.resize(records.header.size(), 'l');
    records.alignment += 'j';
    records.header.emplace_back("params");
    for (Names& earlier : records.rows) earlier.push_back(cell({}));
  }
  if (records.header.back() == "params") cells.push_back(cell(params));
  records.rows.push_back(std::move(cells));
}

Names ratio_cells(const Ratio& ratio) {
  if (!ratio.interval) return {number_cell(ratio.value), "", ""};
  return {number_cell(ratio.value), number_cell(ratio.interval->low),
          number_cell(ratio.interval->high)};
}

std::string caveats_cell(const Caveats& caveats, Format format) {
  Json objects = Json::array();
  Names phrases;
  for (const auto& [id, evidence] : caveats) {
    objects.push_back({{"id", name_of(id)}, {"evidence", evidence}});
    phrases.push_back(fmt::format("{}: {}", name_of(id), evidence));
  }
  return format == Format::json ? dump(objects) : join(phrases, " | ");
}

std::string number_cell(double value) { return fmt::format("{:.9g}", value); }

}  // namespace study
