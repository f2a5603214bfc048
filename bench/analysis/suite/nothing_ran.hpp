#pragma once

#include <string>

#include "bench/results/suite/results.hpp"

namespace study {

// For a run whose rows were all skipped: the reasons of those that the machine could have run.
std::string why_nothing_ran(const Results& results);

}  // namespace study
