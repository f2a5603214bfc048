// The words that tables have for rows, in a run's summary and in an experiment's alike.
#pragma once

#include <functional>
#include <map>
#include <string>

#include "bench/base/document.hpp"
#include "bench/results/suite/results.hpp"

namespace study {

// The diagnoses, skips and failures of some rows, a line each, and the marks that point to them.
class Notes {
 public:
  Notes(const Rows& rows, const Context& context);

  std::string marks(const Row& row) const;
  const Lines& lines() const { return lines_; }

 private:
  std::map<const Row*, std::string> marks_;
  Lines lines_;
};

std::string time_cell(const Row& row);     // the median time, or the word for why there is none
std::string model_name(const Row& row);    // "Kokkos"
std::string variant_name(const Row& row);  // "Kokkos team"

// What an experiment has to show besides its conclusion.
struct ExperimentView {
  std::string question;
  std::function<Document(const Rows&, const Notes&)> tables;
};
using ExperimentViews = std::map<std::string, ExperimentView>;  // by the experiment's name

}  // namespace study
