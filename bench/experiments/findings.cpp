#include "bench/experiments/findings.hpp"

#include <algorithm>

#include "bench/base/lists.hpp"
#include "bench/base/text.hpp"
#include "bench/results/suite/rates.hpp"

namespace study {
namespace {

std::size_t position_of(Names& names, const std::string& name) {
  add_once(names, name);
  return std::ranges::find(names, name) - names.begin();
}

}  // namespace

Rows select(const Rows& rows, const Query& query) {
  const auto fits = [](const auto& wanted, const auto& has) { return !wanted || *wanted == has; };
  return all_where(rows, [&](const Row* row) {
    return fits(query.impl, row->impl) && fits(query.variant, row->variant) &&
           fits(query.memory, row->of.memory) && fits(query.timer, row->of.timer) &&
           fits(query.steps, row->of.steps);
  });
}

Rows Findings::timed(const Query& query) const {
  const Rows found = select(rows, query);
  // A claim about a whole sweep needs all of it.
  if (found.empty() || !std::ranges::all_of(found, &Row::timed)) throw NotTimed{};
  return found;
}

double time_ratio(const Row& top, const Row& bottom) { return median_us(top) / median_us(bottom); }

Table pivot(const Rows& rows, const Notes& notes, const std::string& corner,
            const std::function<std::string(const Row&)>& line_of,
            const std::function<std::string(const Row&)>& column_of) {
  Table table{{corner}, "l"};
  Names lines;
  for (const Row* row : rows) {
    const std::size_t line = position_of(lines, line_of(*row));
    const std::size_t column = position_of(table.header, column_of(*row));
    table.rows.resize(lines.size());
    table.rows[line].resize(std::max(table.rows[line].size(), column + 1));
    table.rows[line][0] = lines[line];
    table.rows[line][column] = trim(fmt::format("{} {}", notes.marks(*row), time_cell(*row)));
  }
  table.alignment.resize(table.header.size(), 'r');
  return table;
}

std::string size_name(const Row& row) { return size_text(row.of.size); }

}  // namespace study
