// Runs measured rows once more, to learn what a timed sample must not be disturbed for.
#pragma once

#include <functional>

#include "bench/measure/platform.hpp"
#include "bench/measure/trial.hpp"

namespace study {

// Calls visit(trial, number) for each row of the plan whose number is wanted(), with that row
// prepared on fresh buffers. The trial has a copy of the row, and a row that fails is passed over.
void revisit_rows(const Plan& plan, const Platform& platform, const Settings& settings,
                  const std::function<bool(std::size_t)>& wanted,
                  const std::function<void(Trial&, std::size_t)>& visit);

}  // namespace study
