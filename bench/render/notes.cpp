#include "bench/render/notes.hpp"

#include <algorithm>

#include "bench/analysis/diagnoses.hpp"
#include "bench/base/text.hpp"

namespace study {
namespace {

// The first row's name, with its case when the rows span several.
std::string who(const Rows& some, bool one_case) {
  const Row& first = *some.front();
  const auto others = static_cast<long long>(some.size() - 1);
  return fmt::format("{}{}{}", row_text(first), one_case ? "" : " at " + case_text(first.of),
                     others > 0 ? " (and " + counted(others, "more row") + ")" : "");
}

}  // namespace

Notes::Notes(const Rows& rows, const Context& context)
    : one_case_(std::all_of(rows.begin(), rows.end(),
                            [&](const Row* row) { return row->of == rows.front()->of; })) {
  add_diagnoses(rows, context);
  add_reasons(rows);
}

std::string Notes::marks(const Row& row) const {
  const auto found = marks_.find(&row);
  return found == marks_.end() ? "" : "[" + found->second + "]";
}

void Notes::add_diagnoses(const Rows& rows, const Context& context) {
  std::map<Symptom, std::pair<Diagnosis, Rows>> flagged;
  for (const Row* row : rows) {
    for (const auto& found : diagnose(*row, context)) {
      flagged.try_emplace(found.symptom, found, Rows{}).first->second.second.push_back(row);
    }
  }
  char mark = 'a';
  for (const auto& [symptom, entry] : flagged) {
    const auto& [first, affected] = entry;
    for (const Row* row : affected) marks_[row] += mark;
    lines_.lines.push_back(fmt::format("[{}] {}, {}: {}; {}", mark++, name_of(symptom),
                                       who(affected, one_case_), first.evidence, first.remedy));
  }
}

void Notes::add_reasons(const Rows& rows) {
  std::map<std::pair<Status, std::string>, Rows> by_reason;
  for (const Row* row : rows) {
    if (row->status != Status::ok) by_reason[{row->status, row->reason}].push_back(row);
  }
  for (const auto& [key, affected] : by_reason) {
    const auto& [status, reason] = key;
    if (status == Status::skipped) {
      lines_.lines.push_back(fmt::format("[skipped] {}: {}", who(affected, one_case_), reason));
      continue;
    }
    for (const Row* row : affected)
      lines_.lines.push_back(fmt::format("[FAILED] {}: {}", who({row}, one_case_), reason));
  }
}

}  // namespace study
