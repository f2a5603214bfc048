#pragma once

#include "bench/results/suite/results.hpp"

namespace study {

// The rows of each case's verdicts, of its highest pair of twins, and of what `explain` says of it.
Rows rows_behind_conclusions(const Results& results);

}  // namespace study
