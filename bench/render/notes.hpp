#pragma once

#include <map>
#include <string>

#include "bench/render/document.hpp"
#include "bench/results/results.hpp"

namespace study {

// The diagnoses, skips and failures of some rows, a line each, and the marks that point to them.
class Notes {
 public:
  Notes(const Rows& rows, const Context& context);

  std::string marks(const Row& row) const;
  const Lines& lines() const { return lines_; }

 private:
  void add_diagnoses(const Rows& rows, const Context& context);
  void add_reasons(const Rows& rows);

  bool one_case_;
  std::map<const Row*, std::string> marks_;
  Lines lines_;
};

}  // namespace study
