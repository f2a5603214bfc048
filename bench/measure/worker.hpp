// All of a run that touches a device or a variant.
#pragma once

#include <functional>

#include "bench/measure/job.hpp"
#include "bench/measure/session.hpp"

namespace study {

// Measures what is unfinished in `results`. If they have no plan yet, it first lays them out and
// calls on_start().
void work(const Job& job, Results& results, const std::function<void()>& on_start,
          const OnRows& on_rows);

}  // namespace study
