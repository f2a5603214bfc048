// Keeps a run going when its variants crash or hang.
#pragma once

#include <functional>

#include "bench/measure/job.hpp"

namespace study {

// Measures the job in a child process, and in a fresh one after each crash. A case that a crash cut
// short starts over without the guilty row, so all of its rounds come from one process.
// on_progress(results) is called once they are laid out, and as rows finish.
// Throws what keeps the run from starting; after that it always returns the results.
Results supervise(const Job& job, const std::function<void(Results&)>& on_progress);

}  // namespace study
