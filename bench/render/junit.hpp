// Gates as JUnit's XML, which CI servers show as test results.
#pragma once

#include "bench/analysis/gates/gate.hpp"

namespace study {

std::string render_junit(const GateList& gates);

}  // namespace study
