// A case with its verdicts and their caveats. Every view and gate takes its verdicts from here, so
// none can show one without its weaknesses.
#pragma once

#include <map>
#include <optional>
#include <vector>

#include "bench/analysis/suite/verdicts.hpp"

namespace study {

// It points into the results, which must outlive it.
struct MeasuredCase {
  Rows rows{};
  const Results* results = nullptr;
  std::vector<Verdict> verdicts{};
  std::optional<Verdict> against_vendor{};
  Caveats caveats{};             // the run-wide ones, and those of its verdicts, each once
  std::vector<Verdict> twins{};  // every like-for-like pair

  const Case& of() const { return rows.front()->of; }
  const Context& context() const { return results->context; }
  // Without the run-wide ones, which a view states once.
  Caveats own_caveats() const;
  // "0.94 to 1.29 in 11 pairs", or nothing if there are fewer than two.
  std::string twin_range() const;
  // The pair of twins with the highest ratio, or null if there is none.
  const Verdict* highest_twins() const;
  // The run-wide ones, and those of the verdicts that the row enters.
  Caveats caveats_on(const Row& row) const;
  Caveats caveats_on(const Row& row, const Row& other) const;
};

// In the order in which they first appear.
std::vector<MeasuredCase> measured_cases(const Results& results);

// A sentence for each case's own caveat; after ten, one that counts the rest.
Names case_caveat_sentences(const std::map<Case, MeasuredCase>& cases);

}  // namespace study
