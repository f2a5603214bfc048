#pragma once

#include <string>

#include "bench/plan/plan.hpp"

namespace study {

// Equal for two runs exactly when they measure the same rows on the same inputs in the same way,
// however their options were spelled.
std::string fingerprint(const Plan& plan, const Settings& settings);

// Of its shape and entries, so neither the file's name nor how it was written or packed counts.
// Results files hold it, so it must stay the same from release to release.
std::string content_hash(const SparseMatrix& matrix);

}  // namespace study
