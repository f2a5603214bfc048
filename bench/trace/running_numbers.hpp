#pragma once

#include "bench/trace/part.hpp"

namespace study {

// Gives "step 1", "step 2" and so on the one name "step #", among its regions and labels. A number
// runs if it has too many values to keep, or several of which none comes back after the next.
void fold_running_numbers(ProcessPart& part);

}  // namespace study
