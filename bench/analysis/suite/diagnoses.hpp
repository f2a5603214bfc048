#pragma once

#include <vector>

#include "bench/analysis/rules/launch_rules.hpp"

namespace study {

bool is_noisy(const Row& row);

// What limits a timed row, or makes its figure mislead. The thresholds are in docs/method.md.
std::vector<Diagnosis> diagnose(const Row& row, const Context& context);

}  // namespace study
