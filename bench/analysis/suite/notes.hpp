// The words that tables have for rows, in a run's summary and in an experiment's alike.
#pragma once

#include <functional>
#include <map>
#include <string>

#include "bench/analysis/rules/finding.hpp"
#include "bench/base/document.hpp"

namespace study {

// A diagnosis of some rows, or why they were skipped or failed.
struct Note {
  std::string tag;   // "[a]"
  std::string rows;  // "kokkos team 256 (and 2 more rows)"
  std::optional<Finding> finding;
  std::string reason;
};

// The notes of some rows, and the marks that point to them.
class Notes {
 public:
  Notes(const Rows& rows, const Context& context);

  std::string marks(const Row& row) const;
  const std::vector<Note>& all() const { return notes_; }

 private:
  std::map<const Row*, std::string> marks_;
  std::vector<Note> notes_;
};

std::string time_cell(const Row& row);     // the median time, or the word for why there is none
std::string model_name(const Row& row);    // "Kokkos"
std::string variant_name(const Row& row);  // "Kokkos team"

// For a run whose rows were all skipped: the reasons of those that the machine could have run.
std::string why_nothing_ran(const Results& results);

// What an experiment has to show besides its conclusion.
struct ExperimentView {
  std::string question;
  std::function<Document(const Rows&, const Notes&)> tables;
};
using ExperimentViews = std::map<std::string, ExperimentView>;  // by the experiment's name

}  // namespace study
