#pragma once

#include "common/registry.hpp"

namespace study {

// Throws BadInput for a mistake that would otherwise cost the workload a ratio without a word.
void check_registration(const RegisteredWorkload& workload);

}  // namespace study
