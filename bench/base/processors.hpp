#pragma once

#include <sched.h>

namespace study {

// The processors that this process was given. With OMP_PROC_BIND set, its own OpenMP has bound it
// to one place before main(), so its affinity no longer says.
cpu_set_t given_processors();

}  // namespace study
