// What the records of two rows show about a step, and what they leave open.
#pragma once

#include "bench/analysis/causes/causes.hpp"
#include "bench/analysis/causes/differences.hpp"
#include "bench/analysis/suite/explanation.hpp"

namespace study {

struct Evidence {
  std::vector<Difference> differences{};
  Causes causes{};
  bool is_open = false;  // the step is a real one, and has no cause
  std::string reading{};
};

// `rows` are those of the step's case.
Evidence evidence_for(const Step& step, const Rows& rows, const Context& context);

}  // namespace study
