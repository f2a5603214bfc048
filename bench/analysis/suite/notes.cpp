#include "bench/analysis/suite/notes.hpp"

#include <algorithm>

#include "bench/analysis/rules/rules.hpp"
#include "bench/base/lists.hpp"
#include "bench/base/text.hpp"
#include "bench/results/suite/rates.hpp"

namespace study {
namespace {

// A row that does not suit the machine is skipped for any problem, as the run said at its start.
bool suits_machine(const Row& row, const Context& context) {
  const bool on_gpu = context.backend == Backend::cuda;
  if (row.variant == "none") return false;
  if (row.impl == Impl::kokkos) return on_gpu == (context.kokkos_space == "Cuda");
  return on_gpu || row.impl == Impl::host;
}

}  // namespace

Notes::Notes(const Rows& rows, const Context& context) {
  const bool one_case =
      std::ranges::all_of(rows, [&](auto* row) { return row->of == rows[0]->of; });
  const auto add = [&](const std::string& tag, const Rows& some, const Found& finding) {
    std::string who = row_text(*some.front());
    if (!one_case) who += " at " + case_text(some.front()->of);
    if (some.size() > 1) who += aside("and " + counted(std::ssize(some) - 1, "more row"));
    notes_.push_back({tag, who, finding, some.front()->reason});
  };

  std::map<Symptom, std::pair<Finding, Rows>> by_symptom;
  std::map<std::pair<Status, std::string>, Rows> by_reason;
  for (const Row* row : rows) {
    for (const auto& found : diagnose(*row, context))
      by_symptom.try_emplace(found.symptom, found, Rows{}).first->second.second.push_back(row);
    if (row->status != Status::ok) by_reason[{row->status, row->reason}].push_back(row);
  }
  for (char mark = 'a'; const auto& [symptom, entry] : by_symptom) {
    const auto& [first, affected] = entry;
    for (const Row* row : affected) marks_[row] += mark;
    add(fmt::format("[{}]", mark++), affected, first);
  }
  for (const auto& [key, affected] : by_reason) {
    if (key.first == Status::skipped) {
      add("[skipped]", affected, {});
    } else {
      for (const Row* row : affected) add("[FAILED]", {row}, {});
    }
  }
}

std::string Notes::marks(const Row& row) const {
  return marks_.contains(&row) ? fmt::format("[{}]", marks_.at(&row)) : "";
}

std::string time_cell(const Row& row) {
  if (row.timed()) return time_text(median_us(row));
  if (row.status == Status::ok) return "verified";
  return row.status == Status::failed ? "FAILED" : "skipped";
}

std::string model_name(const Row& row) {
  return row.impl == Impl::kokkos ? "Kokkos" : name_of(row.impl);
}

std::string variant_name(const Row& row) {
  return fmt::format("{} {}", model_name(row), row.variant);
}

std::string why_nothing_ran(const Results& results) {
  constexpr std::size_t most_reasons = 3;
  Rows rows = all_where(all_rows(results),
                        [&](const Row* row) { return suits_machine(*row, results.context); });
  if (rows.empty()) rows = all_rows(results);
  auto groups = grouped(rows, [](const Row* row) { return row->reason; });
  std::ranges::stable_sort(groups, std::greater{}, &Rows::size);
  const auto reason = [](const Rows& group) { return group.front()->reason; };
  return join(mapped(at_most(most_reasons, groups), reason), "; ");
}

}  // namespace study
