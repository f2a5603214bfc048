// The figures of the experiment build-cost. Both are empty for other results.
#pragma once

#include "bench/base/document.hpp"
#include "bench/results/suite/results.hpp"

namespace study {

Document build_cost_document(const Results& results);
Table compilation_records(const Results& results);

}  // namespace study
