#include "bench/experiments/findings.hpp"

#include <algorithm>

#include "bench/base/lists.hpp"
#include "bench/base/text.hpp"
#include "bench/render/sweep_table.hpp"
#include "bench/results/rates.hpp"

namespace study {
namespace {

struct NotTimed {};

std::size_t position_of(Names& names, const std::string& name) {
  add_once(names, name);
  return std::find(names.begin(), names.end(), name) - names.begin();
}

}  // namespace

bool Query::matches(const Row& row) const {
  const auto fits = [](const auto& wanted, const auto& value) {
    return !wanted || *wanted == value;
  };
  return fits(impl, row.impl) && fits(variant, row.variant) && fits(memory, row.of.memory) &&
         fits(timer, row.of.timer) && fits(size, row.of.size) && fits(steps, row.of.steps);
}

Rows select(const Rows& rows, const Query& query) {
  return all_where(rows, [&](const Row* row) { return query.matches(*row); });
}

Rows Findings::timed(const Query& query) const {
  const Rows found = select(rows_, query);
  // A claim about a whole sweep needs all of it.
  if (found.empty() || !std::all_of(found.begin(), found.end(), std::mem_fn(&Row::timed)))
    throw NotTimed{};
  return found;
}

void Findings::add(const std::function<std::string()>& sentence) {
  try {
    if (std::string text = sentence(); !text.empty()) sentences_.push_back(std::move(text));
  } catch (const NotTimed&) {
    has_gaps_ = true;
  }
}

void Findings::add_for_each_model(const std::function<std::string(Impl)>& sentence) {
  if (context_.backend == Backend::cuda) add([&] { return "Native: " + sentence(Impl::native); });
  add([&] { return "Kokkos: " + sentence(Impl::kokkos); });
}

Names Findings::sentences() const {
  Names all = sentences_;
  if (has_gaps_)
    all.emplace_back("Some rows were not timed, so part of the conclusion is missing.");
  return all;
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
    table.rows[line][column] = trim(notes.marks(*row) + " " + time_cell(*row));
  }
  table.alignment.resize(table.header.size(), 'r');
  return table;
}

std::string model_name(const Row& row) {
  return row.impl == Impl::kokkos ? "Kokkos" : name_of(row.impl);
}

std::string size_name(const Row& row) { return size_text(row.of.size); }

std::string variant_name(const Row& row) { return model_name(row) + " " + row.variant; }

}  // namespace study
